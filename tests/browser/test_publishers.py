"""Static output, in the tools with which courses are published, and with no network."""

import os
import shutil
import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from lindemo.live.bundle import packed_plotly
from tests.browser import boxed, hosts
from tests.browser.dragging import LINE, PLANE, drag_and_check, making
from tests.browser.driver import DemoView
from tests.browser.test_delivery import SketchView

pytestmark = pytest.mark.thorough

needs_quarto = pytest.mark.skipif(not shutil.which("quarto"), reason="no quarto on the PATH")


def run(folder, *command, **env):
    done = subprocess.run(
        command, cwd=folder, env={**os.environ, **env}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


def nbconvert(folder):
    run(folder, sys.executable, "-m", "nbconvert", "--execute", "--to=html", "index.ipynb")
    return folder / "index.html"


def quarto(folder, kind="html", *options, **env):
    options = ["--to", kind, "--execute", "--no-execute-daemon", *options]
    env |= {f"XDG_{name}_HOME": str(folder / name) for name in ("CACHE", "DATA")}
    run(folder, "quarto", "render", "index.ipynb", *options, QUARTO_PYTHON=sys.executable, **env)
    return folder / "index.html"


def sphinx(folder):
    (folder / "conf.py").write_text(
        'import os\nos.environ["LINDEMO_OUTPUT"] = "static"\n'
        'extensions = ["myst_nb"]\nexclude_patterns = ["_build"]\nnb_execution_timeout = 300\n'
        'html_theme_options = {"page_width": "1200px"}\n'
    )
    run(folder, sys.executable, "-m", "sphinx", ".", "_build/html")
    return folder / "_build/html/index.html"


def write_lecture(path, setup=""):
    slide = {"slideshow": {"slide_type": "slide"}}
    hosts.write_notebook(path, [f"import lindemo as ld\n{setup}", making(LINE), making(PLANE)])
    notebook = nbformat.read(path, 4)
    first, line, plane = notebook.cells
    line.metadata.tags = ["first"]
    headings = [
        nbformat.v4.new_markdown_cell(text, metadata=slide)
        for text in ("# A lecture", "## A line", "## A plane")
    ]
    notebook.cells = [headings[0], first, headings[1], line, headings[2], plane]
    nbformat.write(notebook, path)


@pytest.fixture(scope="module")
def executed(tmp_path_factory):
    """A notebook that nbconvert has run, with the output chosen by the environment."""
    folder = tmp_path_factory.mktemp("nbconvert")
    write_lecture(folder / "lecture.ipynb")
    options = ["--to=notebook", "--execute", "--inplace", "lecture.ipynb"]
    run(folder, sys.executable, "-m", "nbconvert", *options, LINDEMO_OUTPUT="static")
    assert "widgets" not in nbformat.read(folder / "lecture.ipynb", 4).metadata
    return folder


@pytest.fixture
def page(page):
    page.route(lambda url: url.startswith("http"), lambda route: route.abort())
    return page


def check(page, path, turn_to=lambda heading: None):
    assert path.read_text("utf-8").count(packed_plotly()) == 1
    page.goto(path.as_uri())
    expect(page.locator(".lindemo")).to_have_count(2)
    for index, (heading, x) in enumerate({"A line": LINE, "A plane": PLANE}.items()):
        turn_to(heading)
        view = DemoView(page, index)
        expect(view.root.locator("[data-drawn=plotly]").first).to_be_attached(timeout=60_000)
        drag_and_check(view, x)
    return view


def check_slides(page, path):
    def turn_to(heading):
        page.locator(".reveal.ready").wait_for()
        page.evaluate("document.activeElement.blur()")
        page.keyboard.press("Space")
        page.get_by_role("heading", name=heading).hover()  # This waits for the slide to settle.

    view = check(page, path, turn_to)
    expect(view.root).to_be_in_viewport(ratio=0.95)
    tuned = view.readout("mse")
    view.press("link")
    address = view.root.get_by_role("textbox", name="Link").input_value()
    page.goto("about:blank")
    page.goto(address)
    expect(page.locator("section.present .lindemo")).to_be_visible()
    assert DemoView(page, 1).readout("mse") == tuned


def test_nbconvert_html_in_a_dark_theme(page, executed):
    run(executed, sys.executable, "-m", "nbconvert", "--to=html", "--theme=dark", "lecture.ipynb")
    view = check(page, executed / "lecture.html")
    expect(view.root).to_have_attribute("data-theme", "dark")


def test_a_demo_works_without_the_cell_that_holds_plotly(page, executed):
    options = ["--to=html", "--output=cut", "--TagRemovePreprocessor.remove_cell_tags=first"]
    run(executed, sys.executable, "-m", "nbconvert", *options, "lecture.ipynb")
    assert packed_plotly() not in (executed / "cut.html").read_text("utf-8")
    page.goto((executed / "cut.html").as_uri())
    drag_and_check(SketchView(page), PLANE)


def test_nbconvert_slides(page, executed, pytestconfig):
    # The deck itself needs reveal.js and require.js, which nbconvert would take from the network.
    modules = pytestconfig.rootpath / "node_modules"
    options = [f"--reveal-prefix={(modules / 'reveal.js').as_uri()}", "--no-input"]
    options += [f"--SlidesExporter.require_js_url={(modules / 'requirejs/require.js').as_uri()}"]
    run(executed, sys.executable, "-m", "nbconvert", "--to=slides", *options, "lecture.ipynb")
    check_slides(page, executed / "lecture.slides.html")


@needs_quarto
@pytest.mark.parametrize(("kind", "checked"), [("html", check), ("revealjs", check_slides)])
def test_quarto(page, tmp_path, kind, checked):
    write_lecture(tmp_path / "index.ipynb", 'ld.set_output("static")')
    checked(page, quarto(tmp_path, kind))


@needs_quarto
def test_a_link_chooses_quartos_own_tab_and_its_mathml_needs_no_network(page, tmp_path):
    text, code = nbformat.v4.new_markdown_cell, nbformat.v4.new_code_cell
    hosts.write_notebook(tmp_path / "index.ipynb", ["import lindemo as ld"])
    notebook = nbformat.read(tmp_path / "index.ipynb", 4)
    notebook.cells += [text("::: {.panel-tabset}\n## Words\n$x^2$\n\n## Fit"), code(making(LINE))]
    notebook.cells += [text(":::")]
    nbformat.write(notebook, tmp_path / "index.ipynb")
    page.goto(quarto(tmp_path, "html", "--mathml", LINDEMO_OUTPUT="static").as_uri())
    expect(page.locator("math msup")).to_be_visible()
    page.get_by_role("tab", name="Fit").click()
    boxed.follow_link(page, 0)


@hosts.needs("myst_nb")
def test_sphinx_with_myst_nb(page, tmp_path):
    write_lecture(tmp_path / "index.ipynb")
    check(page, sphinx(tmp_path))


@pytest.mark.parametrize(
    "publish",
    [
        nbconvert,
        pytest.param(quarto, marks=needs_quarto),
        pytest.param(sphinx, marks=hosts.needs("myst_nb")),
    ],
)
def test_boxes_of_demos_are_live_with_no_widget_manager(page, tmp_path, publish):
    cells = ['import lindemo as ld\nld.set_output("static")', *boxed.CELLS]
    hosts.write_notebook(tmp_path / "index.ipynb", cells)
    path = publish(tmp_path)
    assert path.read_text("utf-8").count(packed_plotly()) == 1
    page.goto(path.as_uri())
    boxed.check_text(page)
    boxed.check_columns(page)
    boxed.check_tabs_and_folds(page)
    boxed.follow_link(page, boxed.FOLDED)
