"""Masters released and graded by the real tools."""

import json
import os
import subprocess
import sys
import sysconfig
from importlib.util import find_spec

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from lindemo.cli import main
from lindemo.course.assignments.cells import HIDDEN, PUBLIC, SCHEME, SOLUTION
from lindemo.course.assignments.master import read_master
from tests.homework.submissions import PATHS, for_graders

pytestmark = pytest.mark.skipif(
    not (find_spec("otter") and find_spec("nbgrader")), reason="needs the graders extra"
)

# One process runs all of a grader's commands, since importing it costs as much as grading.
OTTER = """
import glob, json, sys
from otter.cli import cli
for words in json.loads(sys.argv[1]):
    cli.main([(glob.glob(word) or [word])[0] for word in words], standalone_mode=False)
"""


def python(folder, *words):
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    env = {**os.environ, "PATH": path, "OMP_NUM_THREADS": "1"}
    done = subprocess.run(
        [sys.executable, *words], cwd=folder, env=env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


def hand_in(master, released, is_answer, answers, destination):
    """Fill in the notebook that the grader released, and see that it gave nothing away."""
    notebook = nbformat.read(released, 4)
    shown = "\n".join(cell.text(PUBLIC) for cell in master.cells)
    for cell in master.cells:
        for line in map(str.strip, cell.text(SOLUTION, HIDDEN, SCHEME).splitlines()):
            for spelling in (line, line.replace('"', "'")) if line not in shown else ():
                assert json.dumps(spelling)[1:-1] not in json.dumps(notebook)

    if answers:
        for cell, source in zip(filter(is_answer, notebook.cells), answers, strict=False):
            cell.source = source
    if destination.parts[-3] != "right":  # Running the demos once is enough.
        tagged = "nbval-ignore-output"
        demos = {c.text(PUBLIC) for c in master.cells if tagged in c.node.metadata.get("tags", ())}
        notebook.cells = [cell for cell in notebook.cells if cell.source not in demos]
    destination.parent.mkdir(parents=True)
    nbformat.write(notebook, destination)


def by_otter(path, students, folder):
    assert main(["homework", str(path), "--format", "otter", "-o", str(folder / "source")]) == 0
    python(folder, "-m", "otter", "assign", "--no-run-tests", f"source/{path.name}", "dist")

    def is_answer(cell):
        return "otter_answer_cell" in cell.metadata.get("tags", [])

    runs = []
    for student, answers in students.items():
        handed = folder / student / "hw" / path.name
        hand_in(read_master(path), folder / "dist/student" / path.name, is_answer, answers, handed)
        runs.append(["run", "-a", "dist/autograder/*.zip", "-o", student, str(handed)])
    python(folder, "-c", OTTER, json.dumps(runs))
    results = {s: json.loads((folder / s / "results.json").read_text())["tests"] for s in students}
    return {s: {t["name"]: t["score"] for t in results[s] if "score" in t} for s in students}


def by_nbgrader(path, students, folder):
    (folder / "nbgrader_config.py").write_text('c.CourseDirectory.course_id = "course"')
    source = str(folder / "source/hw")
    assert main(["homework", str(path), "--format", "nbgrader", "-o", source]) == 0
    python(folder, "-m", "nbgrader", "generate_assignment", "hw")

    def is_answer(cell):
        return cell.metadata.get("nbgrader", {}).get("solution")

    for student, answers in students.items():
        handed = folder / "submitted" / student / "hw" / path.name
        hand_in(read_master(path), folder / "release/hw" / path.name, is_answer, answers, handed)
    python(folder, "-m", "nbgrader", "autograde", "hw")

    from nbgrader.api import Gradebook

    with Gradebook(f"sqlite:///{folder / 'gradebook.db'}", "course") as book:
        total = sum(cell.points for cell in read_master(path).cells if cell.name)
        assert book.find_assignment("hw").max_score == total
        grades = {s: book.find_submission_notebook(path.stem, "hw", s).grades for s in students}
        # Work that is marked by hand has no score yet.
        return {
            student: {g.name: g.score for g in given if g.name not in ("explain", "essay")}
            for student, given in grades.items()
        }


@pytest.mark.thorough
@pytest.mark.parametrize("grade", [by_otter, by_nbgrader])
@pytest.mark.parametrize("name", PATHS)
def test_a_right_a_blank_and_a_mistaken_submission(name, grade, tmp_path):
    right, mistaken = for_graders(name)
    students = {"right": right.answers(), "blank": None, "mistaken": mistaken.answers()}
    cells = read_master(PATHS[name]).cells
    full = {cell.name: cell.points for cell in cells if cell.name and cell.is_code}
    assert grade(PATHS[name], students, tmp_path) == {
        "right": full,
        "blank": dict.fromkeys(full, 0),
        "mistaken": full | dict.fromkeys(mistaken.fails, 0),
    }


@pytest.mark.parametrize("grade", [by_otter, by_nbgrader])
def test_an_instructors_own_master(grade, tmp_path):
    (tmp_path / "mine/data").mkdir(parents=True)
    (tmp_path / "mine/data/rents in €.csv").write_text("3\n4\n")
    task = {"task": True, "points": 3, "grade_id": "essay", "locked": True, "schema_version": 3}
    cells = [
        new_code_cell('# ignore blank lines\nrents = [*map(int, open("data/rents in €.csv"))]'),
        new_code_cell("fixed = 1", metadata={"nbgrader": {"locked": True, "grade_id": "setup"}}),
        new_code_cell("sum = env = rents[0] + rents[1]  # SOLUTION"),
        new_code_cell("### GRADE 1a: 2 points\nassert sum == env == 7 * fixed"),
        new_code_cell("### BEGIN SOLUTION\nlo = min(rents)\nhi = max(rents)\n### END SOLUTION"),
        new_code_cell("### GRADE 2: 1.5 points\nassert (lo, hi) == (3, 4)\n# end of section"),
        new_markdown_cell(
            "Write an essay.\n=== BEGIN MARK SCHEME ===\nA point a page.\n=== END MARK SCHEME ===",
            metadata={"nbgrader": task},
        ),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    path = tmp_path / "mine/mine.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
    answers = [c.text(PUBLIC, SOLUTION) for c in read_master(path).cells if c.has(SOLUTION)]
    assert grade(path, {"right": answers}, tmp_path) == {"right": {"1a": 2, "2": 1.5}}
    assert [*tmp_path.glob("dist/student/data/*.csv"), *tmp_path.glob("release/hw/data/*.csv")]
