import os
import re

import pytest
from playwright.sync_api import sync_playwright

from tests.browser import hosts
from tests.browser.driver import DemoView

# lindemo's scripts load from blobs or, in its own pages, under these names.
OURS = re.compile(r"blob:|\b(lindemo|plotly)(-\w+)?\.js")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = (
            "failed",
            f"No browser test may skip in CI: {report.longrepr}",
        )
    return report


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        if not hosts.find_chromium(playwright):
            pytest.skip("no Chromium: install one, or run `playwright install chromium`")
        yield hosts.launch(playwright)


@pytest.fixture
def new_page(browser):
    """Open pages with Playwright's context options. An error in lindemo's code fails the test."""
    contexts, errors = [], []

    def open_page(**options):
        contexts.append(browser.new_context(**{"viewport": hosts.VIEWPORT, **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda e: errors.append(e.stack) if OURS.search(e.stack) else None)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="package")
def lab_server(browser, tmp_path_factory):
    with hosts.Jupyter.start(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def lab(lab_server):
    """A JupyterLab server: `lab.open(page, *cells)` runs a new notebook."""
    yield lab_server
    lab_server.stop_kernels()


@pytest.fixture
def exported(page, tmp_path):
    """`exported(demo)` opens the demo's own page from a file, and returns its view."""

    def open_export(demo, page=page):
        page.goto(demo.to_html(tmp_path / "demo.html").as_uri())
        return DemoView(page)

    return open_export
