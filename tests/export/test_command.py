import json
import subprocess
import sys

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup

from lindemo.cli import main
from lindemo.files import write_page
from lindemo.live.bundle import packed_plotly

CELLS = [
    """
import os, ipywidgets as widgets, pandas as pd, plotly.graph_objects as go, lindemo as ld
from IPython.display import display
os.environ["LINDEMO_OUTPUT"] = "static"
table = pd.read_csv("table.csv")
demo = ld.tune_demo(table, "y", "x")
display(demo)
""",
    """
hidden = widgets.Text(table.name[0])
tab = widgets.Tab([widgets.HBox([demo]), hidden])
tab.set_title(0, "<b>")
widgets.VBox([tab])
""",
    "box = widgets.Output()\nwith box:\n    print('in' + 'side')\n    display(demo)\nbox",
    "demo.w0 = 3.75\ngo.Figure(go.Scatter(y=[1, 2])).show('notebook')",
]
HIDDEN = [
    """
import inspect, logging, traceback, warnings
def noisy():
    warnings.warn("careful")  # SECRET
    return 1 / 0  # SECRET
warnings.warn("here")  # SECRET
1 is 1  # SECRET
""",
    "%%writefile helper.py\nimport warnings\nwarnings.warn('from a file')  # SECRET",
    "%%script false\nSECRET --key 1234",
    "noisy()  # SECRET",
]
SHOWN = """
import helper
try:
    noisy()
except ZeroDivisionError:
    print(traceback.format_exc())
    logging.exception("logged")
print(inspect.getsource(noisy), In[:-1])
"""


def write(path, *cells, **kernelspec):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
    notebook.metadata.kernelspec = {"name": "not-installed", "display_name": "", **kernelspec}
    nbformat.write(notebook, path)
    return str(path)


@pytest.fixture(scope="module")
def html(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    rows = np.random.default_rng(0).normal(size=(100_000, 2))
    (folder / "table.csv").write_text("name,x,y\n" + "".join(f"Secret,{x},{y}\n" for x, y in rows))
    assert main(["export", write(folder / "a.ipynb", *CELLS), "-o", str(folder / "site")]) == 0
    return (folder / "site/a.html").read_text("utf-8")


def test_each_demo_is_as_run_all_leaves_it_even_inside_an_output(html):
    demos = BeautifulSoup(html, "html.parser").select("[data-lindemo=demo] script")
    assert [json.loads(demo.string)["values"]["w0"] for demo in demos] == [3.75] * 3
    assert ">inside</pre>" in html


def test_boxes_are_kept_and_other_widgets_become_notes(html):
    tabs = BeautifulSoup(html, "html.parser").select_one(".nb-column > .nb-tabs")
    assert [label.get_text() for label in tabs("label")] == ["<b>", "2"]
    assert tabs.select(".nb-row > [data-lindemo=demo]")
    assert "(Text)" in tabs.select_one(".nb-note").get_text()


def test_the_page_holds_plotly_once_and_only_the_drawn_part_of_the_table(html):
    assert html.count(packed_plotly()) == 1
    rest = html.replace(packed_plotly(), "")
    assert rest.count('<div data-lindemo="figure">') == 1
    rest = rest[rest.index("<main>") : rest.index("</main>")]
    assert "Secret" not in rest
    assert "model_id" not in rest
    assert len(rest) < 100_000 * 2 * 8  # Less than one copy of the two columns, for three demos.


def test_a_failing_cell_is_named_and_leaves_the_earlier_page(tmp_path, capsys):
    failing = write(tmp_path / "a.ipynb", "x = 1", "y = 2\nx / 0\nz = 3", "open('ran', 'w')")
    earlier = write_page(tmp_path / "a.html", "earlier").read_bytes()
    (tmp_path / "b.ipynb").write_text("not JSON")
    others = [tmp_path / "b.ipynb", write(tmp_path / "c.ipynb", language="R")]

    assert main(["export", failing, *map(str, others)]) == 1
    messages = capsys.readouterr().err
    assert "a.ipynb: cell 1 of 3" in messages
    assert "a.ipynb: cell 2 failed:\n    x / 0\nZeroDivisionError: division by zero" in messages
    assert "b.ipynb: this is not a readable notebook" in messages
    assert "c.ipynb: only Python notebooks" in messages
    assert (tmp_path / "a.html").read_bytes() == earlier
    assert not (tmp_path / "ran").exists()


def test_an_error_in_showing_a_value_is_named(tmp_path, capsys):
    source = (
        "class Table:\n    def _repr_html_(self):\n        raise ImportError('no colours')\nTable()"
    )
    assert main(["export", write(tmp_path / "a.ipynb", source)]) == 1
    assert "ImportError: no colours" in capsys.readouterr().err


def test_an_edited_page_is_replaced_only_by_force(tmp_path, capsys):
    notebook, page = write(tmp_path / "a.ipynb", "print(6 * 7)"), tmp_path / "a.html"
    page.write_text("mine")
    assert main(["export", notebook]) == 1
    assert "--force" in capsys.readouterr().err
    assert page.read_text() == "mine"
    assert main(["export", notebook, "--force"]) == 0
    assert ">42</pre>" in page.read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("a.ipynb gone.ipynb", "There is no file gone.ipynb"),
        ("none/*.ipynb", "There is no file none"),
        ("--site sub -o x.html", "must be a folder"),
        ("sub", "sub is a folder"),
        ("notes.txt", "is not a notebook"),
        ("a.ipynb -o a.ipynb", "must be a folder or an .html file"),
        ("a.ipynb sub/a.ipynb -o site", "would both be written"),
    ],
)
def test_mistakes_are_refused_before_anything_runs(line, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sub").mkdir()
    for name in ("a.ipynb", "sub/a.ipynb", "notes.txt"):
        write(tmp_path / name, "1")
    assert main(["export", *line.split()]) == 1
    assert message in capsys.readouterr().err
    assert not list(tmp_path.rglob("*.html"))


def test_hidden_code_is_quoted_by_no_warning_traceback_or_history(tmp_path):
    tags = {"tags": ["remove-input", "raises-exception"]}
    cells = [nbformat.v4.new_code_cell(source, metadata=tags) for source in HIDDEN]
    notebook = nbformat.v4.new_notebook(cells=[*cells, nbformat.v4.new_code_cell(SHOWN)])
    nbformat.write(notebook, tmp_path / "a.ipynb")
    assert main(["export", str(tmp_path / "*.ipynb")]) == 0  # A pattern, as Windows passes it.
    page = (tmp_path / "a.html").read_text("utf-8")
    for said in ("UserWarning", "from a file", "CalledProcessError", "logged", "in noisy"):
        assert said in page
    assert "SECRET" not in page
    assert str(tmp_path) not in page and "ipykernel_" not in page


def test_a_cell_that_ends_by_filling_an_output_does_not_hang(tmp_path):
    cell = "box = Output()\nwith box:\n    display(1)\n    display('x' * 200_000)"
    path = write(tmp_path / "a.ipynb", "from ipywidgets import Output", *[cell] * 20)
    subprocess.run([sys.executable, "-m", "lindemo", "export", path], check=True, timeout=120)
