"""Right answers to the unit's usual questions, each with cases to try and its usual mistakes.

Naming one in a check shows students no solution. Every X is a design matrix, its ones first.

>>> from lindemo.homework import check_function
>>> check_function(lambda train, new: (new - new.mean(0)) / new.std(0), standardise)
... # doctest: +ELLIPSIS
Traceback (most recent call last):
AssertionError: The scaling was learnt from the test rows...
"""

from lindemo.homework.references.fitting import (
    cross_validate,
    descend,
    held_out_mse,
    ridge,
    standardise,
)
from lindemo.homework.references.reference import Reference, mistakes_for
from lindemo.homework.references.uncertainty import (
    confidence_interval,
    leverage,
    noise_variance,
    prediction_interval,
    std_errors,
    weight_intervals,
)

__all__ = [
    "Reference",
    "confidence_interval",
    "cross_validate",
    "descend",
    "held_out_mse",
    "leverage",
    "mistakes_for",
    "noise_variance",
    "prediction_interval",
    "ridge",
    "standardise",
    "std_errors",
    "weight_intervals",
]
