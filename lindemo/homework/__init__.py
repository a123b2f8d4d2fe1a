"""Checks that name a student's mistake, and data for each student.

>>> trips = {"hour": [7, 8, 9], "minutes": [80, 70, 66]}
>>> check_weights([128, -7], trips, "minutes")
✓ These weights minimise the MSE.
"""

from lindemo.homework.attempt import Attempt
from lindemo.homework.checks import (
    check_design_matrix,
    check_hand_tuned,
    check_mse,
    check_predictions,
    check_weights,
)
from lindemo.homework.functions import check_ols_function
from lindemo.homework.mistakes import MISTAKES, Mistake
from lindemo.homework.students import student_data

__all__ = [
    "MISTAKES",
    "Attempt",
    "Mistake",
    "check_design_matrix",
    "check_hand_tuned",
    "check_mse",
    "check_ols_function",
    "check_predictions",
    "check_weights",
    "student_data",
]
