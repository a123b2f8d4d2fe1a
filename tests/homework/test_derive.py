import argparse
import json
import re
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output, new_raw_cell

from lindemo.course.assignments import command, markers
from lindemo.course.assignments.derive import FORMATS, derive, shipped_masters, student_notebooks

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
        (
            "# BEGIN SOLUTION\nSECRET = 1\nlo = 2\nhi = 3\n# END SOLUTION\nprint(lo, hi)",
            "lo = ...\nhi = ...\nprint(lo, hi)",
        ),
        (
            "# BEGIN SOLUTION\ndef f(x):\n    return SECRET\n# END SOLUTION\nf(1)",
            "def f(x):\n    return ...\nf(1)",
        ),
        (
            "# Solution\n# BEGIN SOLUTION\n# soln: SECRET\nw = 1\n# END SOLUTION",
            "# Solution\nw = ...",
        ),
        ("# NBVAL_IGNORE_OUTPUT\nshow()\n" + ANSWER, "show()\nw = ..."),
    ],
)
def test_solutions_become_blanks(master, solved, blank):
    assert sources(master(solved)) == [blank]


def test_ordinary_comments_and_prose_are_not_markers(master):
    code = "# Print the solution\ngrid = 30  # resolution\n# start small\n# Test\n# the solution"
    code += "\n# end of section\n# END OF PART 1\n# start simulation\n# solve it\n# hidden layer"
    prose = "## Grades\nThe end.\nBegin with the solution to question 1.\n<b>&</b> $x$"
    prose += "\nSolutions are due on Friday.\nHidden tests will use other data.\n**Answer:**"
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
        "# SOLN\nw = 1",
        '"""Solution"""\nw = 1',
        "# instructor only\nw = 1",
        "w = 1  # Note to TAs: accept 2",
        "w = 1  # soln",
        "# solution (use lstsq)\nw = 1",
        "# My solution 2b\nw = 1",
        "#@title Solution\nw = 1",
        "# ANSWER\nw = 1",
        "# BEGIN ANSWER\nw = 1\n# END ANSWER",
        "## Hidden Test ##\nassert w",
        "# hidden tests\nassert w",
        "w = 1  # IGNORE",
        "### AUTOTEST w",
        new_code_cell("w = 1", metadata={"tags": ["solution"]}),
        new_code_cell("w = 1", metadata={"solution2": "hidden"}),
        new_markdown_cell("**SOLUTION**\n\nBecause."),
        new_markdown_cell("## Solution to question 2\nBecause."),
        new_markdown_cell("<details><summary>Show solution</summary>Because.</details>"),
        new_markdown_cell(":::{solution} one\nBecause.\n:::"),
        new_markdown_cell("*Answer:* because."),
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
    assert len(notebooks) == 5
    assert notebooks == student_notebooks()
    for text in notebooks.values():
        assert not re.search("SOLUTION|HIDDEN|GRADE|original|output_type", text)


def test_tasks_and_locks_are_kept(master):
    task = {"task": True, "points": 3, "grade_id": "essay", "locked": True}
    essay = "Discuss.\nBEGIN MARK SCHEME\nSECRET\nEND MARK SCHEME"
    path = master(
        new_code_cell("n = 1", metadata={"nbgrader": {"locked": True, "grade_id": "setup"}}),
        new_markdown_cell(essay, metadata={"nbgrader": task}),
        ANSWER,
    )
    setup, essay, _ = nbformat.reads(derive(path, "nbgrader"), 4).cells
    assert (setup.metadata.nbgrader.locked, setup.metadata.nbgrader.grade_id) == (True, "setup")
    assert task.items() <= essay.metadata.nbgrader.items()
    assert 'name: \\"essay\\"\\n",\n    "points: 3\\n",\n    "manual: true' in derive(path, "otter")
    assert sources(path) == ["n = 1", "Discuss.", "w = ..."]
    for format in "plain", "otter":
        cells = nbformat.reads(derive(path, format), 4).cells
        assert next(c for c in cells if c.source == "n = 1").metadata.editable is False


@pytest.mark.parametrize("format", ["plain", "nbgrader"])
def test_a_master_of_the_first_release_derives_as_it_did(format):
    stored = Path(__file__).parent / "stored"
    then = json.loads((stored / "derived-0.1.0.json").read_text("utf-8"))[format]
    now = nbformat.reads(derive(stored / "master-0.1.0.json", format), 4).cells
    assert [[cell.source, cell.metadata] for cell in now] == then
    points = re.findall(
        r'"points: ([\d.]+)\\n",\s+"manual', derive(stored / "master-0.1.0.json", "otter")
    )
    assert points == ["2", "3", "3", "1.5"]


def test_only_a_master_holds_solutions():
    for path in shipped_masters():
        assert any(map(markers.holds_solution, nbformat.read(path, 4).cells))
        assert not any(map(markers.holds_solution, nbformat.reads(derive(path), 4).cells))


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


def test_a_masters_files_go_with_it(master, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    public = ["data/a.csv", "flats.csv", "my plot.png", "tools.py"]
    for name in [*public, "key.csv", "answer.png", "unused.csv", "years/2020.csv"]:
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(name)
    path = master(
        'import tools\nread(Path("data") / "a.csv")\nread(f"years/{year}.csv")',
        new_markdown_cell("![](my%20plot.png)"),
        'w = read("./flats.csv")  # SOLUTION\nplt.savefig("answer.png")  # SOLUTION',
        TEST.replace("SECRET", 'read("key.csv")'),
    )

    def beside(folder):
        found = (file.relative_to(folder) for file in Path(folder).rglob("*.*"))
        return sorted(file.as_posix() for file in found if file.suffix != ".ipynb")

    run(path)
    assert beside("student") == public
    assert "Not copied, though the master names them: answer.png, years." in capsys.readouterr().out
    run(path, "--format", "otter")
    assert beside("otter") == sorted([*public, "key.csv"])
    assert 'autograder_files: ["key.csv"]' in nbformat.read("otter/mine.ipynb", 4).cells[0].source
    with pytest.raises(ValueError, match=r"key\.csv, but nbgrader hands students every file"):
        run(path, "--format", "nbgrader")
    Path("student/flats.csv").write_text("edited")
    with pytest.raises(FileExistsError, match=r"flats\.csv exists"):
        run(path)


@pytest.mark.parametrize("content", [b"", b"print(1)", b"[]", b"{}", b'{"nbformat": 4}', b"\xff"])
def test_a_file_that_is_no_notebook(tmp_path, content):
    (tmp_path / "a.ipynb").write_bytes(content)
    with pytest.raises(ValueError, match="not a Jupyter notebook"):
        run(tmp_path / "a.ipynb")


def test_an_unknown_master_lists_the_shipped_ones():
    with pytest.raises(FileNotFoundError, match="hw1_tuning"):
        run("hw9")


@pytest.mark.parametrize(
    "line",
    [
        "# For teachers, pay rises with age",
        "# staff only work on weekdays",
        "for marker in markers:  # one each",
        "staff_only = True",
    ],
)
def test_talk_of_staff_is_no_secret(master, line):
    assert sources(master(f"{line}\n    pass", ANSWER))[0].startswith(line)
