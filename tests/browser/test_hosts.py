"""Demos in hosts other than JupyterLab: the page reaches Python, and Python reaches the page."""

import json
import secrets
import sys
import textwrap
import time

import pytest
from playwright.sync_api import expect

from tests.browser import hosts
from tests.browser.dragging import LINE, PLANE, drag_and_check, making
from tests.browser.driver import DemoView

# Voilà and marimo run no code on request, so the demos write their traits to files.
SETUP = f"""
import json, pathlib
import lindemo as ld

def recorded(name, demo):
    def write(change):
        pathlib.Path(name).write_text(json.dumps([*demo.weights, demo.mse]))
    demo.observe(write, list(demo.controls))
    return demo

line, plane = recorded("line", {making(LINE)}), recorded("plane", {making(PLANE)})
plane.observe(lambda change: line.reveal(), "w1")
"""
MARIMO = f"""
import marimo
app = marimo.App(width="full")

@app.cell
def _():
    import marimo as mo
{textwrap.indent(SETUP, "    ")}
    return line, mo, plane

@app.cell
def _(line):
    line
    return

@app.cell
def _(mo, plane):
    wrapped = mo.ui.anywidget(plane)
    wrapped
    return (wrapped,)

@app.cell
def _(mo, wrapped):
    mo.md(f"marimo has w0 at {{wrapped.value['w0']:.2f}}")
    return
"""


@pytest.fixture
def page(page):
    """A page that reaches only loopback, whatever a host would fetch for itself."""
    page.route(
        lambda url: url.startswith("http") and "//127.0.0.1:" not in url, lambda r: r.abort()
    )
    return page


def check_both_ways(page, folder):
    """Drag both demos, wait for Python to agree, and return the plane's weights."""
    for index, (name, x) in enumerate({"line": LINE, "plane": PLANE}.items()):
        weights, mse = drag_and_check(DemoView(page, index), x)
        deadline = time.monotonic() + 20
        while (traits := read(folder / name)) != pytest.approx([*weights, mse]):
            assert time.monotonic() < deadline, f"Python has {traits}, and the page {weights}"
            page.wait_for_timeout(50)

    view = DemoView(page, 0)  # Python revealed the line's optimum when the plane was dragged.
    expect(view.root.locator('[data-readout="mse"]').first).to_have_text("97.05", timeout=20_000)
    assert view.value("w1") == pytest.approx(-8.187, abs=0.01)
    expect(view.root.locator("[data-drawn=plotly]").first).to_be_attached(timeout=60_000)
    expect(page.get_by_text("No kernel")).to_have_count(0)
    return weights


def read(path):
    return json.loads(path.read_text() or "[]") if path.exists() else []


@hosts.needs("notebook")
@pytest.mark.thorough
def test_notebook_7(page, tmp_path):
    with hosts.Jupyter.start(tmp_path, "notebook") as server:
        server.open(page, SETUP + "line", "plane")
        check_both_ways(page, tmp_path)


@pytest.mark.thorough
@hosts.needs("jupyterhub")
def test_jupyterhub(page, tmp_path, pytestconfig):
    proxy = pytestconfig.rootpath / "node_modules/.bin/configurable-http-proxy"
    url, password = f"http://127.0.0.1:{hosts.free_port()}", secrets.token_hex(12)
    config = {
        "JupyterHub": {
            "bind_url": url,
            "hub_bind_url": f"http://127.0.0.1:{hosts.free_port()}",
            "authenticator_class": "dummy",
            "spawner_class": "simple",
        },
        "Authenticator": {"allow_all": True},
        "DummyAuthenticator": {"password": password},
        "ConfigurableHTTPProxy": {
            "command": [str(proxy)],
            "api_url": f"http://127.0.0.1:{hosts.free_port()}",
        },
        "SimpleLocalProcessSpawner": {"home_dir_template": str(tmp_path)},
        "Spawner": {
            "cmd": [sys.executable, "-m", "jupyterhub.singleuser", "--allow-root", *hosts.LAB],
            "env_keep": ["PATH", "PYTHONPATH", "JUPYTER_CONFIG_DIR"],
            "http_timeout": 120,
        },
    }
    (tmp_path / "hub.json").write_text(json.dumps(config))
    hosts.write_settings(tmp_path)
    hosts.write_notebook(tmp_path / "app.ipynb", [SETUP + "line", "plane"])
    with hosts.serve(["jupyterhub", "-f", "hub.json"], tmp_path, f"{url}/hub/api"):
        deadline = time.monotonic() + 90
        while not page.request.get(f"{url}/hub/health").ok:  # The proxy is up before the hub.
            assert time.monotonic() < deadline
            page.wait_for_timeout(100)
        page.goto(f"{url}/hub/login?next=/hub/user-redirect/lab/tree/app.ipynb")
        page.get_by_label("Username").fill("student")
        page.get_by_label("Password").fill(password)
        page.get_by_role("button", name="Sign in").click()
        page.wait_for_url("**/user/student/lab/**", timeout=120_000)
        notebook = hosts.Notebook(page)
        notebook.wait_for_kernel()
        notebook.run_all()
        check_both_ways(page, tmp_path)


@hosts.needs("voila")
@pytest.mark.thorough
def test_voila(page, tmp_path):
    hosts.write_notebook(tmp_path / "app.ipynb", [SETUP + "line", "plane"])
    url = f"http://127.0.0.1:{(port := hosts.free_port())}"
    command = ["voila", "app.ipynb", "--no-browser", "--Voila.ip=127.0.0.1", f"--port={port}"]
    with hosts.serve(command, tmp_path, f"{url}/api/kernels"):
        page.goto(url)
        check_both_ways(page, tmp_path)


@hosts.needs("marimo")
@pytest.mark.thorough
def test_marimo_bare_and_as_a_reactive_element(page, tmp_path):
    (tmp_path / "app.py").write_text(MARIMO)
    url = f"http://127.0.0.1:{(port := hosts.free_port())}"
    command = ["marimo", "run", "app.py", "--headless", "--host=127.0.0.1", f"--port={port}"]
    private = {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CONFIG", "CACHE", "STATE")}
    with hosts.serve(command, tmp_path, url, {"MARIMO_SKIP_UPDATE_CHECK": "1", **private}):
        page.goto(url)
        weights = check_both_ways(page, tmp_path)
        expect(page.get_by_text(f"marimo has w0 at {weights[0]:.2f}")).to_be_visible()


def test_plotly_comes_over_the_demos_own_comm_when_the_shared_model_is_out_of_reach(lab, page):
    cell = f"""
import lindemo as ld
demo, asked = {making(LINE)}, []
demo._bundle = {{**demo._bundle, "carrier": "a-model-in-another-frame"}}
demo.on_msg(lambda demo, content, buffers: asked.append(content))
demo
"""
    notebook = lab.open(page, cell)
    weights, _ = drag_and_check(DemoView(page), LINE)
    notebook.wait_for("demo.weights", pytest.approx(weights))
    expect(page.locator("[data-drawn=plotly]").first).to_be_attached(timeout=60_000)
    assert notebook.python("asked") == [{"want": "script"}, {"want": "plotly"}]
