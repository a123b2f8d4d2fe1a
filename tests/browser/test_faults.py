"""What happens to a notebook in the course of a long lecture."""

import numpy as np
import pytest
from playwright.sync_api import expect

import lindemo as ld
from lindemo.kit import colors
from tests.browser import hosts
from tests.browser.driver import DemoView, where

SETUP = """import lindemo as ld, ipywidgets, time
from lindemo import live
commute = ld.load_dataset("commute")
line = lambda: ld.tune_demo(commute, "minutes", "departure_hour")
plane = lambda: ld.tune_demo(commute, "minutes", ["departure_hour", "day_of_month"])"""


def assert_drawn(view):
    """plotly's grey points and the canvas's sticks are both on the screen."""
    for _ in range(20):
        picture = view.picture()
        if min(len(where(picture, color, 35)) for color in (colors.DATA, colors.RESIDUAL)) > 150:
            return
        view.page.wait_for_timeout(300)
    pytest.fail("The plot is blank.")


def assert_works(view, notebook, name):
    before = view.readout("mse")
    view.type("w0", view.value("w0") + 1)
    assert view.readout("mse") != before
    notebook.wait_for(f"{name}.mse", pytest.approx(view.readout("mse")))
    assert_drawn(view)


@pytest.mark.thorough
def test_thirty_3d_demos_are_all_drawn_on_the_way_down_and_back(lab, page):
    warnings = []
    page.on(
        "console", lambda message: "Too many active WebGL" in message.text and warnings.append(1)
    )
    notebook = lab.open(page, SETUP, *["plane()"] * 30)
    for index in [*range(1, 31), *range(29, 0, -1)]:
        assert_drawn(DemoView(notebook.cell(index)))
    assert not warnings


def test_a_lost_webgl_context_is_rebuilt(exported):
    view = exported(ld.tune_demo())
    lose = "(el) => el.getContext('webgl').getExtension('WEBGL_lose_context').loseContext()"
    canvas = view.root.locator(".gl-container canvas").first.element_handle()
    canvas.evaluate(lose)
    view.page.wait_for_function("(old) => !old.isConnected", arg=canvas)
    assert_drawn(view)


@pytest.mark.thorough
def test_running_a_cell_a_hundred_times_leaves_no_demos_behind(lab, page):
    notebook = lab.open(page, SETUP, "kept = [line()]", "demo = line()\ndemo")
    session = page.context.new_cdp_session(page)

    def sizes(runs):
        for _ in range(runs):
            notebook.run_cell(2)
        DemoView(page)
        session.send("HeapProfiler.collectGarbage")
        demos, blocks = notebook.python(
            "[sum(issubclass(type(o), live.Demo) for o in gc.get_objects()),"
            "sys.getallocatedblocks()]",
            "import gc, sys; gc.collect()",
        )
        heap = session.send("Runtime.getHeapUsage")
        return demos, blocks, heap["backingStorageSize"], heap["usedSize"]

    demos, blocks, array_bytes, heap_bytes = -np.subtract(sizes(25), sizes(75)) / 75
    # A demo that stayed would add thousands of blocks, 30 kB of arrays and over 100 kB of heap.
    # JupyterLab itself keeps a little of every widget that it has ever shown.
    assert demos == 0 and blocks < 100 and array_bytes < 5000 and heap_bytes < 60_000
    assert_works(DemoView(page), notebook, "demo")

    # What the notebook still refers to lives on, however often its cell is run.
    notebook.python(setup="old = kept[0]")
    notebook.run_cell(1)
    assert notebook.python("old.comm is not None")


def test_reloading_clearing_and_restarting(lab, page):
    notebook = lab.open(page, SETUP, "first = line()\nfirst", "second = plane()\nsecond")
    view = DemoView(page, 1)
    assert_works(view, notebook, "second")
    tuned = view.readout("mse")

    notebook.command("docmanager:save")
    page.reload()
    notebook.wait_for_kernel()
    view = DemoView(page, 1)
    assert view.readout("mse") == tuned
    assert_works(view, notebook, "second")

    notebook.select(1)
    notebook.command("notebook:clear-cell-output")
    notebook.python(setup="first.close()")
    expect(page.locator(".lindemo")).to_have_count(1)
    assert_works(DemoView(page), notebook, "second")

    page.evaluate(f"() => {notebook.PANEL}.sessionContext.restartKernel()")
    notebook.wait_for_kernel()
    notebook.run_all()
    expect(page.locator(".lindemo")).to_have_count(2)
    assert_works(DemoView(page, 0), notebook, "first")
    assert_works(DemoView(page, 1), notebook, "second")


def test_two_notebooks_and_one_demo_shown_twice(lab, page):
    notebook = lab.open(page, SETUP, "demo = line()\ndemo", "demo")
    DemoView(page, 0).type("w0", 77)
    expect(DemoView(page, 1).root.locator('[data-box="w0"]')).to_have_value("77")
    assert_works(DemoView(page, 1), notebook, "demo")

    first = page.evaluate(f"() => {notebook.PANEL}.context.path")
    hosts.write_notebook(lab.folder / "other.ipynb", [SETUP, "demo = plane()\ndemo"])
    for path in ("other.ipynb", first):
        notebook.command("docmanager:open", path=path)
        notebook.wait_for_kernel()
        if path != first:
            notebook.run_all()
        front = page.evaluate(f"() => {notebook.PANEL}.id")
        assert_works(DemoView(page.locator(f'[id="{front}"]')), notebook, "demo")
    assert notebook.python("demo.w0") == 79


def test_demos_in_an_hbox_and_a_hidden_tab(lab, page):
    boxes = """a, b, c = line(), plane(), plane()
ipywidgets.Tab([ipywidgets.HBox([a, b]), c], titles=["Pair", "Hidden"])"""
    notebook = lab.open(page, SETUP, boxes)
    views = [DemoView(page, 0), DemoView(page, 1)]
    left, right = (view.root.bounding_box() for view in views)
    assert left["x"] + left["width"] <= right["x"] and min(left["width"], right["width"]) > 300
    for view, name in zip(views, "ab", strict=True):
        assert_works(view, notebook, name)
    page.get_by_role("tab", name="Hidden").click()
    assert_works(DemoView(page, 2), notebook, "c")


def test_a_kernel_control_never_queues_and_recovers_from_an_error(lab, page):
    slow = """calls = []
def slow(a):
    calls.append(a)
    while not os.path.exists("go") and len(calls) > 1:
        time.sleep(0.01)
    return 1 / a
out = live.in_kernel(slow, live.Slider("a", 0, 1))
demo = live.Demo("Slow", readouts=[live.Readout("out", out)])
demo"""
    notebook = lab.open(page, SETUP + "\nimport os", slow)
    view = DemoView(page)
    view.drag("a", 0.95, steps=40)
    expect(view.root.get_by_text("waiting for the kernel")).to_be_visible()
    (lab.folder / "go").touch()
    expect(view.root.locator(".ld-demo")).to_have_attribute("aria-busy", "false")
    assert view.readout("out") == 1 / view.value("a")
    assert notebook.python("len(calls)") == 3  # The start, the first move and the last.

    view.type("a", 0)
    expect(view.root.get_by_role("alert")).to_contain_text("ZeroDivisionError")
    assert np.isnan(view.readout("out"))
    view.type("a", 0.25)
    expect(view.root.get_by_role("alert")).to_be_empty()
    assert view.readout("out") == 4
