"""Install lindemo as a user does, from a wheel and from a git URL, and check that it works.

Each goes into an empty environment outside the checkout, with no Node on the PATH. The wheel is
built from the files as they are; the git URL gives the last commit. It needs uv and git.

Usage: python scripts/check_install.py
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FIRST = "tutorials/01-tune-by-hand.ipynb"
PROBE = """
import sys
import lindemo as ld

assert ld.__file__.startswith(sys.prefix), ld.__file__
rows = dict(synthetic=500, commute=65, anscombe=44, tips=244, gapminder=1704, diabetes=442)
assert {name: len(ld.load_dataset(name)) for name in rows} == rows
page = ld.tune_demo().to_html("demo.html").read_text("utf-8")
assert 'data-lindemo="demo"' in page and len(page) > 1_000_000
"""


def require(condition: object, failure: str) -> None:
    if not condition:
        sys.exit(f"FAILED: {failure}")


def uv(*words: str | Path, env: dict[str, str] | None = None) -> None:
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *words], env=env, check=True)


def check(requirement: str, folder: Path) -> None:
    """Install one requirement, and use it from a folder of its own."""
    scripts = folder / "env/bin"
    uv("venv", "--python", sys.executable, scripts.parent)
    for tool in ("git", "basename", "sed", "uname"):  # Parts of git are shell scripts.
        (scripts / tool).symlink_to(shutil.which(tool) or tool)
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    env |= {"PATH": str(scripts), "IPYTHONDIR": str(folder / "ipython")}
    env |= {f"JUPYTER_{name}_DIR": str(folder / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    uv("pip", "install", "--python", scripts / "python", requirement, env=env)

    subprocess.run(["python", "-c", PROBE], cwd=folder, env=env, check=True)
    check_lab(folder, env)
    tutorial = folder / "lindemo-course" / FIRST
    subprocess.run(["lindemo", "export", tutorial], cwd=folder, env=env, check=True)
    page = tutorial.with_suffix(".html").read_text("utf-8")
    require('data-lindemo="demo"' in page and "<math" in page, "the export lacks demos or maths")


def check_lab(folder: Path, env: dict[str, str]) -> None:
    """Run `lindemo lab` where another Python has taken the kernel name "python3"."""
    decoy = folder / "elsewhere/kernels/python3/kernel.json"
    decoy.parent.mkdir(parents=True)
    decoy.write_text('{"argv": ["/another/python"], "display_name": "", "language": "python"}')
    env = {**env, "JUPYTER_PATH": str(folder / "elsewhere")}
    command = ["lindemo", "lab", "--no-browser", "--ip", "127.0.0.1", "--log-level=ERROR"]
    command += ["--LabApp.extension_manager=readonly"]  # The usual one can go online.
    with subprocess.Popen(command, cwd=folder, env=env, stdin=subprocess.DEVNULL) as server:
        try:
            deadline = time.monotonic() + 120
            # The server writes this page, after its JSON record, once it has a port.
            while not list(folder.glob("RUNTIME/jpserver-*-open.html")):
                require(server.poll() is None and time.monotonic() < deadline, "no server started")
                time.sleep(0.1)
            record = json.loads(next(folder.glob("RUNTIME/jpserver-*.json")).read_text())
            check_server(record["url"], record["token"], folder)
        finally:
            server.terminate()


def check_server(url: str, token: str, folder: Path) -> None:
    def get(path: str, token: str = token) -> tuple[str, str]:
        request = urllib.request.Request(url + path, headers={"Authorization": f"token {token}"})
        with urllib.request.urlopen(request, timeout=60) as reply:
            return reply.url, reply.read().decode()

    address, page = get("")
    require(FIRST in address, f"JupyterLab opens on {address}")
    require("anywidget" in page and "jupyterlab-manager" in page, "JupyterLab cannot show widgets")
    cells = json.loads(get(f"api/contents/{FIRST}")[1])["content"]["cells"]
    require(any("tune_demo" in cell["source"] for cell in cells), "the tutorial has no demo")
    python = json.loads(get("api/kernelspecs/python3")[1])["spec"]["argv"][0]
    require(Path(python).is_relative_to(folder), f"the kernel is {python}")
    try:
        get("api/contents", token="")
    except urllib.error.HTTPError as refusal:
        require(refusal.code == 403, f"a request with no token gave {refusal.code}")
    else:
        require(False, "the server answers without its token")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        uv("build", "--wheel", "--out-dir", scratch, ROOT)
        sources = {"wheel": str(next(scratch.glob("*.whl"))), "git": f"git+{ROOT.as_uri()}"}
        for source, requirement in sources.items():
            check(requirement, scratch / source)
            print(f"The {source} install works.", flush=True)


if __name__ == "__main__":
    main()
