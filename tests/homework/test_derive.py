import argparse
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output, new_raw_cell

from lindemo.course.assignments import command
from lindemo.course.assignments.derive import FORMATS, derive, student_notebooks

ANSWER = "w = SECRET  # SOLUTION"
TEST = "### GRADE w: 2 points\nassert w\n### BEGIN HIDDEN TESTS\nSECRET\n### END HIDDEN TESTS"


@pytest.fixture
def master(tmp_path):
    def write(*cells, **metadata):
        cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
        path = tmp_path / "mine.ipynb"
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), path)
        return path

    return write


def sources(path):
    return [cell.source for cell in nbformat.reads(derive(path), 4).cells]


@pytest.mark.parametrize(
    ("solved", "blank"),
    [
        ("a = 1\nb = f(k=SECRET) == 2  # SOLUTION\nc = 3", "a = 1\nb = ...\nc = 3"),
        ("a, b = SECRET #SOLUTION", "a, b = ..., ..."),
        ("a[SECRET] = 1  # SOLUTION", "..."),
        ("def f():\n    return SECRET  # SOLUTION", "def f():\n    return ..."),
        ("### BEGIN SOLUTION\nSECRET = 1\nw = (\n2)\n### END SOLUTION", "w = ..."),
        ("if a:\r\n  # BEGIN SOLUTION\r\n  %time SECRET\r\n  # END SOLUTION", "if a:\n  ..."),
        ("# NBVAL_IGNORE_OUTPUT\nshow()\n" + ANSWER, "show()\nw = ..."),
    ],
)
def test_solutions_become_blanks(master, solved, blank):
    assert sources(master(solved)) == [blank]


def test_ordinary_comments_and_prose_are_not_markers(master):
    code = "# Print the solution\ngrid = 30  # resolution\n# start small\n# Test\n# the solution"
    prose = "## Grades\nThe end.\nBegin with the solution to question 1.\n<b>&</b> $x$"
    assert sources(master(code, new_markdown_cell(prose), ANSWER))[:2] == [code, prose]


def test_nothing_secret_reaches_the_student(master):
    ran = new_code_cell("print(w)", outputs=[new_output("stream", text="SECRET")])
    ran.metadata = {"tags": ["nbval-ignore-output"], "note": "SECRET"}
    written = new_markdown_cell(
        "![](attachment:q.png)\n=== BEGIN SOLUTION ===\n![SECRET](attachment:a.png)\nEND SOLUTION",
        attachments={"q.png": {"image/png": "PUBLIC"}, "a.png": {"image/png": "SECRET"}},
    )
    from_toolbar = new_code_cell("v = SECRET", metadata={"nbgrader": {"solution": True}})
    path = master(ANSWER, TEST, ran, written, from_toolbar, widgets={"state": "SECRET"})
    text = derive(path)
    nbformat.validate(nbformat.reads(text, 4))
    assert not re.search("SECRET|SOLUTION|HIDDEN|GRADE|nbval", text)
    assert "PUBLIC" in text


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    "bad",
    [
        "### BEGIN SOLUTION\nw = 1",
        "w = 1\n### END SOLUTION",
        "### BEGIN SOLUTION\n### BEGIN SOLUTION\n### END SOLUTION",
        "### BEGIN SOLUTION\n### END HIDDEN TESTS",
        "### BEGIN SOLUTOIN\nw = 1\n### END SOLUTOIN",
        "### BEGN SOLUTION\nw = 1\n### EDN SOLUTION",
        "# begin solution\nw = 1\n# end solution",
        "# Start of solution\nw = 1\n# End of solution",
        "# BEGIN_SOLUTION\nw = 1\n# END_SOLUTION",
        "### BEGIN HIDDEN TEST\nassert w\n### END HIDDEN TEST",
        "# HIDDEN\nassert w",
        "w = 1  # SOLUTON",
        "w = 1  # solution",
        "w = 1  # solution: by hand",
        "w = 1  # SOLUTION NO PROMPT",
        "# SOLUTION\nw = 1",
        "w = (\n    1 + 2\n)  # SOLUTION",
        "w = f(\n    1  # SOLUTION\n)",
        "w = (1 +\n    2  # SOLUTION\n    + 3)",
        "### GRADE v 2",
        "### GRAED v: 2 points",
        TEST,
        new_markdown_cell("### BEGIN SOLUTION\nBecause."),
        new_markdown_cell("**Solution:** because."),
        new_markdown_cell("### BEGIN MARK SCHEME\n### END MARK SCHEME"),
        new_raw_cell("# BEGIN QUESTION\nname: q1"),
    ],
)
def test_a_bad_marker_is_an_error_that_names_the_cell(master, bad, format):
    with pytest.raises(ValueError, match=r"mine\.ipynb, cell 3 \(it starts"):
        derive(master(ANSWER, TEST, bad), format)


def test_a_master_needs_solutions_and_a_grader_needs_tests(master):
    with pytest.raises(ValueError, match="marks no solution"):
        derive(master("w = 1"))
    with pytest.raises(ValueError, match="nothing to grade"):
        derive(master(ANSWER), "otter")


def test_shipped_student_notebooks_are_the_same_each_time():
    notebooks = student_notebooks()
    assert len(notebooks) == 3
    assert notebooks == student_notebooks()
    for text in notebooks.values():
        assert not re.search("SOLUTION|HIDDEN|GRADE|original|output_type", text)


def run(*words):
    parser = argparse.ArgumentParser()
    command.add_arguments(parser)
    return command.run(parser.parse_args(map(str, words)))


def test_the_command_loses_no_work(master, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path, written = master(ANSWER), tmp_path / "student" / "mine.ipynb"
    assert run(path) == run(path) == 0
    written.write_text("edited")
    with pytest.raises(FileExistsError, match="--force"):
        run(path)
    assert written.read_text() == "edited"
    run(path, "--force")
    assert sources(path) == [cell.source for cell in nbformat.read(written, 4).cells]
    with pytest.raises(ValueError, match="the master itself"):
        run(path, "--output", ".", "--force")


@pytest.mark.parametrize("content", [b"", b"print(1)", b"[]", b"{}", b'{"nbformat": 4}', b"\xff"])
def test_a_file_that_is_no_notebook(tmp_path, content):
    (tmp_path / "a.ipynb").write_bytes(content)
    with pytest.raises(ValueError, match="not a Jupyter notebook"):
        run(tmp_path / "a.ipynb")


def test_an_unknown_master_lists_the_shipped_ones():
    with pytest.raises(FileNotFoundError, match="hw1_tuning"):
        run("hw9")
