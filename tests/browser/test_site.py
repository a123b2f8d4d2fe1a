"""A site from `lindemo export --site`, from a disk and from a static host."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lindemo.cli import main
from tests.browser import hosts
from tests.browser.dragging import LINE, drag_and_check, making
from tests.browser.driver import DemoView


@pytest.fixture(scope="module")
def folder(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    notebooks = {
        "a/words.ipynb": [new_markdown_cell("# Words")],
        "b c/line.ipynb": [new_code_cell(f"import lindemo as ld\n{making(LINE)}")],
    }
    for name, cells in notebooks.items():
        (path := folder / "notes" / name).parent.mkdir(parents=True)
        nbformat.write(new_notebook(cells=cells), path)
    assert main(["export", "--site", str(folder / "notes"), "-o", str(folder / "site")]) == 0
    return folder


def walk(page, index):
    scripts = []
    page.on("request", lambda request: request.url.endswith(".js") and scripts.append(request.url))
    page.goto(index)
    page.get_by_role("link", name="Words").click()
    page.wait_for_url("**/words.html")
    assert not scripts
    page.locator("[rel=next]").last.click()
    drag_and_check(DemoView(page), LINE)
    page.locator(".main-svg").first.wait_for()
    assert len(scripts) == 2


def test_it_works_from_a_disk(page, folder):
    walk(page, (folder / "site/index.html").as_uri())


def test_it_works_below_the_root_of_a_static_host(page, folder):
    port = hosts.free_port()
    index = f"http://127.0.0.1:{port}/site/"
    with hosts.serve(["http.server", "--bind", "127.0.0.1", str(port)], folder, index):
        walk(page, index)
