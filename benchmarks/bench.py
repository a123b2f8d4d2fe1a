"""A JupyterLab and a Chromium to measure in."""

import contextlib
import tempfile
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.tables import SETUP
from tests.browser import hosts
from tests.browser.driver import DemoView

#: Where each peer's figure shows its MSE.
TITLES = {"figure_widget": ".gtitle", "bqplot": ".mainheading"}


class Bench:
    def __init__(self, browser, lab):
        self.browser, self.lab = browser, lab

    @classmethod
    @contextlib.contextmanager
    def start(cls):
        with (
            tempfile.TemporaryDirectory() as folder,
            sync_playwright() as playwright,
            hosts.Jupyter.start(folder) as lab,
        ):
            yield cls(hosts.launch(playwright), lab)

    @contextlib.contextmanager
    def page(self):
        page = self.browser.new_page(viewport=hosts.VIEWPORT)
        page.set_default_timeout(120_000)
        page.add_init_script(path=Path(__file__).with_name("probe.js"))
        yield page
        page.close()
        self.lab.stop_kernels()

    @contextlib.contextmanager
    def notebook(self, *cells, **options):
        with self.page() as page:
            yield self.lab.open(page, f"{SETUP}\nfrom benchmarks import peers", *cells, **options)


def code(tool, n, columns):
    """Return the line that shows the demo of these columns, made with lindemo or a peer."""
    if tool == "lindemo":
        return f"ld.tune_demo(houses({n}), 'price', {columns})"
    return f"peers.{tool}(houses({n}), {columns})"


def measure(element, kind, seconds=4, steps=9, selector=None):
    options = dict(kind=kind, seconds=seconds, steps=steps, selector=selector)
    return element.evaluate("(el, options) => measure(el, options)", options)


def slope_slider(page, tool):
    """Wait for the demo that `code` made, and return what measures its slope's slider."""
    if tool == "lindemo":
        element, kind = DemoView(page).control("w1"), "control"
    else:
        page.locator(TITLES[tool]).wait_for()
        element, kind = page.locator(".jp-OutputArea:has(.noUi-target)").first, "peer"
        element.evaluate("(el) => el.scrollIntoView({block: 'center'})")
    page.wait_for_timeout(1000)
    return partial(measure, element, kind, selector=TITLES.get(tool))


def slope_drag(page, tool, **options):
    return slope_slider(page, tool)(**options)
