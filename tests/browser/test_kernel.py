"""The page and Python, when the kernel is interrupted, late, restarted or gone."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.dragging import LINE, making
from tests.browser.driver import DemoView

# Above 5, the call goes on until there is a file named after the value.
SLOW = """import os, pathlib, time
from lindemo import live
def slow(a):
    pathlib.Path(f"{os.getpid()} began {a}").touch()
    while a > 5 and not os.path.exists(f"{os.getpid()} end {a}"):
        time.sleep(0.01)
    return 10 * a
a = live.Slider("a", 0, 9, 1, value=1)
demo = live.Demo("Slow", readouts=[live.Readout("out", live.in_kernel(slow, a))])
demo"""
TUNE = f"import lindemo as ld\nline = {making(LINE)}\nline"
NO_KERNEL = "No kernel is behind this demo"


class SlowDemo(DemoView):
    def __init__(self, lab, notebook):
        super().__init__(notebook.page)
        self.notebook, self.folder = notebook, lab.folder
        self.kernel = notebook.python("os.getpid()")

    def wait_until_running(self, a):
        for _ in range(1200):
            if (self.folder / f"{self.kernel} began {a}").exists():
                return
            self.page.wait_for_timeout(50)
        pytest.fail("The call never began.")

    def finish(self, a):
        (self.folder / f"{self.kernel} end {a}").touch()

    def assert_agreed(self, a):
        expect(self.root.locator('[data-box="a"]')).to_have_value(str(a), timeout=30_000)
        out = self.root.locator('[data-readout="out"]')
        expect(out).to_have_attribute("data-value", str(10 * a), timeout=30_000)
        expect(self.root.locator(".ld-demo")).to_have_attribute("aria-busy", "false")
        self.notebook.wait_for("demo.a", a)


def test_the_page_and_python_agree_after_an_interrupt_an_error_or_a_late_answer(lab, page):
    notebook = lab.open(page, SLOW)
    view = SlowDemo(lab, notebook)

    for a, move in [(6, lambda: view.type("a", 6)), (7, lambda: notebook.start("demo.a = 7"))]:
        move()
        view.wait_until_running(a)
        page.evaluate(f"() => {notebook.KERNEL}.interrupt()")
        expect(view.root.get_by_role("alert")).to_contain_text("Interrupted", timeout=30_000)
        view.type("a", a - 4)
        view.assert_agreed(a - 4)

    # An observer fails before the page has been told of the change.
    failing = "demo.observe(lambda change: 1 / (change['new'] - 4), 'a')"
    notebook.python(setup=failing)
    notebook.start("demo.set(a=4)")
    view.assert_agreed(4)

    # The answer is lost on its way, as when the connection drops.
    lossy = """send = demo._send
def lose_one(message, buffers=None):
    if "_answers" in message.get("state", {}):
        del demo._send
    else:
        send(message, buffers)
demo._send = lose_one"""
    notebook.python(setup=lossy)
    view.type("a", 5)
    notebook.wait_for("'_send' in vars(demo)", False)
    view.type("a", 0)
    view.assert_agreed(0)


def test_a_late_answer_from_another_thread_does_not_have_the_last_word(lab, page):
    """That is how ipykernel 7.1 handles the page's messages, when JupyterLab uses subshells."""
    threaded = """import threading
handle = demo._handle_msg
demo.comm.on_msg(lambda message: threading.Thread(target=handle, args=[message]).start())"""
    notebook = lab.open(page, SLOW, threaded)
    view = SlowDemo(lab, notebook)
    advice = view.root.get_by_text("the kernel may have stopped")
    page.clock.install()
    view.type("a", 8)
    view.wait_until_running(8)
    page.clock.fast_forward(11_000)
    expect(advice).to_be_visible()
    notebook.python(setup="demo.reset()")
    view.finish(8)
    view.assert_agreed(1)
    expect(advice).to_have_count(0)
    view.type("a", 2)
    view.assert_agreed(2)


def test_a_demo_that_another_cell_shows_outlives_the_cell_that_made_it(lab, page):
    notebook = lab.open(page, SLOW + ";", "display(demo)")
    view = DemoView(page)
    notebook.run_cell(0)
    notebook.python(setup="import gc; gc.collect()")
    view.type("a", 2)
    expect(view.root.locator('[data-readout="out"]')).to_have_attribute("data-value", "20")


@pytest.mark.parametrize("end", ["restartKernel", "shutdown"])
def test_a_demo_whose_kernel_has_gone_says_so_and_does_not_wait(lab, page, end):
    notebook = lab.open(page, SLOW)
    view = SlowDemo(lab, notebook)
    expect(view.root.get_by_text(NO_KERNEL)).to_have_count(0)
    view.type("a", 6)
    view.wait_until_running(6)
    view.finish(6)
    view.assert_agreed(6)
    page.evaluate(f"() => {notebook.PANEL}.sessionContext.{end}()")
    expect(view.root.get_by_text(NO_KERNEL)).to_be_visible(timeout=30_000)
    view.type("a", 3)
    expect(view.root.get_by_role("alert")).to_contain_text("Run the notebook from the top")
    expect(view.root.get_by_text("waiting for the kernel")).to_be_hidden()
    view.type("a", 6)
    assert view.readout("out") == 60


def test_a_saved_notebook_comes_back_live_and_does_not_grow(lab, page):
    notebook = lab.open(page, TUNE, "line.mse")
    path = lab.folder / page.evaluate(f"() => {notebook.PANEL}.context.path")

    def save_and_come_back():
        page.locator(".lindemo .main-svg").first.wait_for(state="attached")
        notebook.command("docmanager:save")
        page.goto("about:blank")
        lab.stop_kernels()
        notebook.reopen()
        view = DemoView(page)
        expect(view.root.get_by_text(NO_KERNEL)).to_be_visible()
        [state] = json.loads(path.read_text("utf-8"))["metadata"]["widgets"].values()
        return view, len(state["state"]), path.stat().st_size

    DemoView(page).type("w0", 77)
    view, models, size = save_and_come_back()
    assert (view.value("w0"), models) == (77, 3)  # The demo, its layout and the carrier.

    view.type("w0", 88)  # With nothing run, so that no model is connected.
    view, models, _ = save_and_come_back()
    assert (view.value("w0"), models) == (88, 3)

    # Running it starts afresh, with the work on offer.
    notebook.run_all()
    expect(page.get_by_text(NO_KERNEL)).to_have_count(0)
    view = DemoView(page)
    assert view.value("w0") != 88
    view.press("restore")
    notebook.wait_for("line.w0", 88)
    notebook.wait_for("len(__import__('lindemo').live.carrier.carrier().plotly) > 0", True)
    view, models, later = save_and_come_back()
    assert (view.value("w0"), models) == (88, 3) and later == pytest.approx(size, rel=0.01)


def test_guide_opens_the_lesson_of_a_demo_on_show(lab, page):
    notebook = lab.open(page, SLOW)
    view = DemoView(page)
    two = "live.Step('Two.', set={'a': 2}, ask=live.Question(['p', 'q'], 0, 'Because.'))"
    notebook.python(setup=f"demo.guide([live.Step('One.'), {two}])")
    expect(view.root.locator("[data-guide-step]")).to_contain_text("One.")
    view.press("next")
    notebook.wait_for("[demo.a, demo._step]", [2, 2])
    view.root.locator("[data-answer]").first.click()
    notebook.wait_for("demo._asked", {"a": 2})
    expect(view.root.locator("[data-guide-step]")).to_contain_text("Correct. Because.")
    notebook.python(setup="demo.guide()")
    expect(view.root.locator("[data-guide-step]")).to_have_attribute("data-guide-step", "1")
