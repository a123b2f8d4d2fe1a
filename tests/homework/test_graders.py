"""The shipped assignments, released and graded by the real tools."""

import importlib.util
import json
import os
import subprocess
import sys
import sysconfig

import nbformat
import pytest
from nbclient import NotebookClient

from lindemo.course.assignments.derive import derive, shipped_masters
from lindemo.course.assignments.master import HIDDEN, PUBLIC, SOLUTION, read_master

pytestmark = pytest.mark.parametrize("path", shipped_masters(), ids=lambda path: path.stem)


def students(path):
    """Grading is slow, so only one assignment is also handed in blank, and with SSE for MSE."""
    return ["solved", "blank", "slipped"] if path.stem == "hw1_tuning" else ["solved"]


def runner(package, folder):
    if not importlib.util.find_spec(package):
        pytest.skip(f"{package} is not installed: it comes with the graders extra")
    scripts = sysconfig.get_path("scripts")
    env = {**os.environ, "PATH": scripts + os.pathsep + os.environ["PATH"]}

    def run(*words):
        command = [sys.executable, "-m", package, *map(str, words)]
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    return run


def hand_in(path, released, is_answer, student, destination):
    """Fill in the notebook that the grader released, as this student would."""
    master, notebook = read_master(path), nbformat.read(released, 4)
    shown = {line for cell in master.cells for line in cell.text(PUBLIC).splitlines()}
    for cell in master.cells:
        for line in set(cell.text(SOLUTION, HIDDEN).splitlines()) - shown:
            for spelling in line.strip(), line.strip().replace('"', "'"):
                assert json.dumps(spelling)[1:-1] not in json.dumps(notebook)

    if student != "blank":
        solved = [cell.text(PUBLIC, SOLUTION) for cell in master.cells if cell.has(SOLUTION)]
        for cell, source in zip(filter(is_answer, notebook.cells), solved, strict=True):
            cell.source = source.replace("np.mean(", "np.sum(") if student == "slipped" else source
    destination.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, destination)


def expected(path, student):
    full = {
        cell.name: cell.points for cell in read_master(path).cells if cell.name and cell.is_code
    }
    assert sum(full.values()) == 7
    lost = {"solved": [], "blank": full, "slipped": ["mse"]}[student]
    return full | dict.fromkeys(lost, 0)


def test_otter(path, tmp_path):
    otter = runner("otter", tmp_path)
    (tmp_path / path.name).write_text(derive(path, "otter"), encoding="utf-8")
    otter("assign", "--no-run-tests", path.name, "dist")
    (autograder,) = tmp_path.glob("dist/autograder/*.zip")

    def is_answer(cell):
        return "otter_answer_cell" in cell.metadata.get("tags", [])

    for student in students(path):
        submission = tmp_path / student / path.name
        hand_in(path, tmp_path / "dist/student" / path.name, is_answer, student, submission)
        otter("run", "-a", autograder, "-o", submission.parent, submission)
        results = json.loads((submission.parent / "results.json").read_text())["tests"]
        scores = {test["name"]: test["score"] for test in results if "score" in test}
        assert scores == expected(path, student)


def test_nbgrader(path, tmp_path):
    nbgrader = runner("nbgrader", tmp_path)
    (tmp_path / "nbgrader_config.py").write_text('c.CourseDirectory.course_id = "course"')
    (tmp_path / "source/hw").mkdir(parents=True)
    (tmp_path / "source/hw" / path.name).write_text(derive(path, "nbgrader"), encoding="utf-8")
    nbgrader("generate_assignment", "hw")

    def is_answer(cell):
        return cell.metadata.get("nbgrader", {}).get("solution")

    for student in students(path):
        submission = tmp_path / "submitted" / student / "hw" / path.name
        hand_in(path, tmp_path / "release/hw" / path.name, is_answer, student, submission)
    nbgrader("autograde", "hw")

    from nbgrader.api import Gradebook

    with Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}", "course") as gradebook:
        for student in students(path):
            grades = gradebook.find_submission_notebook(path.stem, "hw", student).grades
            scores = {grade.name: grade.score for grade in grades}
            assert scores == {"explain": 0, **expected(path, student)}


def test_a_blank_notebook_fails_only_at_its_checks(path):
    notebook = nbformat.reads(derive(path), 4)
    NotebookClient(notebook, allow_errors=True, store_widget_state=False).execute()
    for cell in notebook.cells:
        errors = [out.traceback for out in cell.get("outputs", []) if out.output_type == "error"]
        if "hw.check_" in cell.source:
            ((line,),) = errors
            assert line.startswith("AssertionError: Not answered yet")
        else:
            assert errors == []
