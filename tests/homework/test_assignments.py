"""The shipped assignments' own tests, on what students are likely to hand in."""

import numpy as np
import pytest

import lindemo as ld
from lindemo.course.assignments.cells import HIDDEN, PUBLIC, SOLUTION
from lindemo.homework import student_data
from tests.homework.submissions import MASTERS, SUBMISSIONS, Submission


def failures(assignment, answers, student="example", kinds=(PUBLIC, HIDDEN)):
    """Run a notebook but for its demos, and give the mistake named in each failed question."""
    answers, variables, failed = iter(answers), {}, {}
    for cell in MASTERS[assignment].cells:
        source = next(answers) if cell.has(SOLUTION) else cell.text(*kinds)
        if cell.is_code and "nbval-ignore-output" not in cell.node.metadata.get("tags", ()):
            try:
                exec(source.replace('"example"', repr(student)), variables)
            except AssertionError as error:
                failed[cell.name] = error.mistake
    return failed


@pytest.mark.parametrize("submission", SUBMISSIONS, ids=lambda submission: submission.assignment)
def test_students_see_the_verdict_that_they_will_be_graded_on(submission, capsys):
    answers = submission.answers()
    assert failures(submission.assignment, answers, kinds=[PUBLIC]) == submission.fails
    assert failures(submission.assignment, answers) == submission.fails
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("name", MASTERS)
def test_a_blank_notebook_fails_only_at_its_checks(name):
    cells = MASTERS[name].cells
    graded = {cell.name: cell.points for cell in cells if cell.name and cell.is_code}
    blanks = [cell.student_text() for cell in cells if cell.has(SOLUTION)]
    assert failures(name, blanks) == dict.fromkeys(graded, "not answered")
    assert (sum(graded.values()), sum(cell.points for cell in cells if cell.name)) == (7, 10)
    assert "Run it from the top" in cells[1].student_text()


@pytest.mark.parametrize("name", ["hw2", "hw3", "hw4", "hw5"])
def test_the_solutions_hold_for_other_students(name):
    for student in "ab1234", "Zoë", 7:
        assert failures(name, Submission(name, {}).answers(), student) == {}


def test_the_written_answer_on_tips_holds_for_nearly_every_draw():
    tips, falls, fans = ld.load_dataset("tips"), [], []
    for student in range(40):
        bills = student_data(student, "hw5", data=tips, rows=60)
        alone, adjusted = (ld.fit_ols(bills, "tip", x) for x in ("size", ["size", "total_bill"]))
        falls.append(alone.weights["size"] > adjusted.weights["size"])
        errors = ld.fit_ols(bills, "tip", "total_bill").residuals
        large = bills["total_bill"] > bills["total_bill"].median()
        fans.append(errors[large].std() > errors[~large].std())
    assert all(falls) and np.mean(fans) >= 0.9
