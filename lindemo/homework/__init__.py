"""Checks that name a student's mistake, and data for each student.

>>> trips = {"hour": [7, 8, 9], "minutes": [80, 70, 66]}
>>> check_weights([128, -7], trips, "minutes")
✓ These weights minimise the MSE.
"""

from lindemo.homework import references
from lindemo.homework.attempt import Attempt
from lindemo.homework.checks import (
    check_design_matrix,
    check_hand_tuned,
    check_mse,
    check_predictions,
    check_weights,
)
from lindemo.homework.functions import check_function
from lindemo.homework.gradients import check_gradient
from lindemo.homework.mistake import Mistake
from lindemo.homework.mistakes import MISTAKES
from lindemo.homework.solvers import check_ols_function
from lindemo.homework.students import student_data
from lindemo.homework.values import check_value

__all__ = [
    "MISTAKES",
    "Attempt",
    "Mistake",
    "check_design_matrix",
    "check_function",
    "check_gradient",
    "check_hand_tuned",
    "check_mse",
    "check_ols_function",
    "check_predictions",
    "check_value",
    "check_weights",
    "references",
    "student_data",
]
