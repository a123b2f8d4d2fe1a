"""Under `lindemo lab`, a saved notebook opens after a restart with its demos as they were left."""

import contextlib
import secrets

import pytest

from tests.browser import hosts
from tests.browser.driver import DemoView

CELLS = [f"import lindemo as ld\n{name} = ld.tune_demo()\n{name}" for name in ("first", "second")]


@contextlib.contextmanager
def session(folder, page):
    port, token = hosts.free_port(), secrets.token_hex(12)
    command = ["lindemo", "lab", str(folder), "--no-browser", "--ip=127.0.0.1", f"--port={port}"]
    command += [f"--IdentityProvider.token={token}", "--LabApp.expose_app_in_browser=True"]
    command += ["--LabApp.extension_manager=readonly"]  # The usual one can go online.
    with hosts.serve(command, folder, f"http://127.0.0.1:{port}/api"):
        page.goto(f"http://127.0.0.1:{port}/lab/tree/mine.ipynb?token={token}")
        notebook = hosts.Notebook(page)
        notebook.wait_for_kernel()
        yield notebook
        page.locator(".lindemo .main-svg").first.wait_for()  # plotly.js comes late.
        assert not page.get_by_text("Jupyter news").count()
        notebook.command("docmanager:save")
        page.close()


@pytest.mark.thorough
def test_demos_come_back_live_and_the_file_does_not_grow(new_page, tmp_path):
    path = tmp_path / "mine.ipynb"
    hosts.write_notebook(path, CELLS)
    with session(tmp_path, new_page()) as notebook:
        notebook.run_all()
        demo = DemoView(notebook.cell(0))
        demo.type("w0", 1.25)
        notebook.wait_for("first.w0", 1.25)
        mse = demo.readout("mse")
    size = path.stat().st_size

    with session(tmp_path, new_page()) as notebook:  # Saved with only the other cell run again.
        assert DemoView(notebook.cell(0)).value("w0") == 1.25
        notebook.run_cell(1)
        DemoView(notebook.cell(1)).type("w0", 2.5)
        notebook.wait_for("second.w0", 2.5)
    assert path.stat().st_size == pytest.approx(size, rel=0.01)

    with session(tmp_path, new_page()) as notebook:
        assert DemoView(notebook.cell(1)).value("w0") == 2.5
        demo = DemoView(notebook.cell(0))
        assert (demo.value("w0"), demo.readout("mse")) == (1.25, mse)
        demo.drag("w0", 0.9)
        assert demo.readout("mse") != mse
        demo.type("w0", 3.75)
    assert path.stat().st_size == pytest.approx(size, rel=0.01)
    assert '"w0": 3.75' in path.read_text("utf-8")
