"""Real notebook hosts on loopback, and a browser to drive them. Benchmarks use these too."""

import contextlib
import importlib.util
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

import nbformat
import psutil
import pytest

VIEWPORT = {"width": 1280, "height": 720}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# WebGL in software, for machines with no GPU.
FLAGS = [*QUIET, "--enable-unsafe-swiftshader"]
LAB = [
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]
# As under `lindemo lab`: no prompts, and widgets are saved with the notebook.
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyter-widgets/jupyterlab-manager/plugin": {"saveState": True},
}


def needs(module):
    absent = importlib.util.find_spec(module) is None
    return pytest.mark.skipif(absent, reason=f"no {module}: install lindemo's `hosts` extra")


def find_chromium(playwright):
    """Return the path of a Chromium, or None."""
    names = [os.environ.get("LINDEMO_CHROMIUM", ""), "chromium", "chromium-browser"]
    names += ["google-chrome", playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(playwright), args=FLAGS)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def serve(command, folder, url, env=None):
    """Run `python -m` a server until `url` answers, and end it and its kernels afterwards."""
    private = {
        name: str(Path(folder) / f".{name.lower()}")
        for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    }
    log = Path(folder) / ".server.log"
    with log.open("w") as output:
        process = psutil.Popen(
            [sys.executable, "-m", *command],
            cwd=folder,
            env={**os.environ, **private, **(env or {})},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + 90
        while not _answers(url):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield process
    finally:
        with contextlib.suppress(psutil.NoSuchProcess):
            for each in [*process.children(recursive=True), process]:
                with contextlib.suppress(psutil.NoSuchProcess):
                    each.kill()
        process.wait()


def _answers(url):
    try:
        urllib.request.urlopen(url, timeout=30).close()
    except urllib.error.HTTPError as error:
        error.close()
    except OSError:
        return False
    return True


def write_settings(folder):
    for plugin, values in SETTINGS.items():
        file = Path(folder, f".jupyter_config_dir/lab/user-settings/{plugin}.jupyterlab-settings")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))


def write_notebook(path, cells):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
    notebook.metadata.kernelspec = dict(name="python3", display_name="Python 3", language="python")
    nbformat.write(notebook, path)


class Jupyter:
    """A running JupyterLab ("jupyterlab") or Notebook 7 ("notebook") server."""

    def __init__(self, folder, app, port, token, process):
        self.folder, self.app, self.port, self.token = Path(folder), app, port, token
        self.process = process

    @classmethod
    @contextlib.contextmanager
    def start(cls, folder, app="jupyterlab"):
        port, token = free_port(), secrets.token_hex(12)
        command = [app, "--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
        command += [f"--IdentityProvider.token={token}", *LAB]
        command += ["--JupyterNotebookApp.expose_app_in_browser=True"]
        write_settings(folder)
        with serve(command, folder, f"http://127.0.0.1:{port}/api") as process:
            yield cls(folder, app, port, token, process)

    def open(self, page, *cells, run=True, port=None):
        """Open a new notebook of these cells in the page, through `port` if there is a proxy."""
        name = f"n{secrets.token_hex(4)}"
        write_notebook(self.folder / f"{name}.ipynb", cells)
        route = f"lab/workspaces/{name}/tree" if self.app == "jupyterlab" else "notebooks"
        page.goto(f"http://127.0.0.1:{port or self.port}/{route}/{name}.ipynb?token={self.token}")
        notebook = Notebook(page)
        notebook.wait_for_kernel()
        if run:
            notebook.run_all()
        return notebook

    def stop_kernels(self):
        def call(path, method="GET"):
            url = f"http://127.0.0.1:{self.port}/api/sessions{path}?token={self.token}"
            with urllib.request.urlopen(urllib.request.Request(url, method=method)) as reply:
                return reply.read()

        for session in json.loads(call("")):
            call(f"/{session['id']}", "DELETE")


class Notebook:
    """The notebook in front, in a JupyterLab or Notebook 7 page."""

    PANEL = "(window.jupyterapp?.shell.currentWidget)"
    KERNEL = f"{PANEL}?.sessionContext?.session?.kernel"

    def __init__(self, page):
        self.page, self.address = page, page.url

    def reopen(self):
        self.page.goto(self.address)
        self.wait_for_kernel()

    def wait_for_kernel(self):
        ready = f"{self.KERNEL}?.connectionStatus === 'connected'"
        ready += f" && {self.KERNEL}.status === 'idle'"
        self.page.wait_for_function(
            f"() => {ready} && !document.querySelector('#jupyterlab-splash')"
        )

    def command(self, name, **args):
        self.page.evaluate(
            "async ([name, args]) => void (await jupyterapp.commands.execute(name, args))",
            [name, args],
        )

    def run_all(self):
        self.command("notebook:run-all-cells")
        errors = self.page.evaluate(
            f"""() => [...{self.PANEL}.model.cells].flatMap((cell) => cell.toJSON().outputs ?? [])
                .filter((output) => output.output_type === "error").flatMap((o) => o.traceback)"""
        )
        assert not errors, "\n".join(errors)

    def select(self, index):
        self.page.evaluate(f"(index) => {{ {self.PANEL}.content.activeCellIndex = index }}", index)

    def cell(self, index):
        """Scroll to a cell, which a long notebook may not have put in the page yet."""
        self.page.evaluate(f"(index) => {self.PANEL}.content.scrollToItem(index, 'center')", index)
        front = self.page.locator("id=" + self.page.evaluate(f"{self.PANEL}.id"))
        return front.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')

    def run_cell(self, index):
        self.select(index)
        self.command("notebook:run-cell")

    def start(self, code):
        """Set the kernel running, without waiting for it."""
        self.page.evaluate(f"(code) => void {self.KERNEL}.requestExecute({{code}})", code)

    def log_messages(self):
        """Note in the page's `sent` the time of each widget message that goes to the kernel."""
        self.page.evaluate(
            f"""() => {{
              window.sent = [];
              {self.KERNEL}.anyMessage.connect((_, {{msg, direction}}) => {{
                const ours = direction === "send" && msg.header.msg_type === "comm_msg";
                if (ours) sent.push(performance.now());
              }});
            }}"""
        )

    def python(self, expression="None", setup=""):
        """Run `setup` in the kernel, and return the expression's value by way of JSON."""
        dump = (
            f"__import__('json').dumps({expression}, default=lambda v: v.tolist()).encode().hex()"
        )
        reply = self.page.evaluate(
            f"""async ([code, value]) => (await {self.KERNEL}.requestExecute(
                {{code, user_expressions: {{value}}, store_history: false}}).done).content""",
            [setup, dump],
        )
        result = reply["user_expressions"]["value"] if reply["status"] == "ok" else reply
        assert result["status"] == "ok", f"{result.get('ename')}: {result.get('evalue')}"
        return json.loads(bytes.fromhex(result["data"]["text/plain"].strip("'")))

    def wait_for(self, expression, expected, seconds=20):
        """Wait until a Python expression has the expected value."""
        deadline = time.monotonic() + seconds
        while (value := self.python(expression)) != expected:
            assert time.monotonic() < deadline, f"{expression} is {value}, not {expected}"
            self.page.wait_for_timeout(50)
