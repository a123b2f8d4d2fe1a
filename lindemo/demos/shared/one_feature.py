"""Read the data for a demo that draws y against a single feature."""

from dataclasses import replace
from typing import Any

import numpy as np

from lindemo.inputs import Problem, read_problem
from lindemo.inputs.tables import listing


def read_one_feature(data: Any, y: Any, x: Any) -> Problem:
    """Return a problem with one feature; with no `x`, the one most correlated with y.

    >>> read_one_feature({"a": [1, 3, 2], "b": [1, 2, 3], "y": [2, 4, 6]}, "y", None).names
    ('b',)
    """
    problem = read_problem(data, y, x)
    if len(problem.names) == 1:
        return problem
    numeric = [source for source in problem.encoding.sources if not source.levels]
    if x is not None or not numeric:
        made = f"{len(problem.names)}: {listing(problem.names)}" if problem.names else "none"
        example = f", such as x={numeric[0].label!r}" if numeric else ""
        raise ValueError(
            f"This demo draws one feature, but x makes {made}. Name one column of numbers{example}."
        )

    def strength(name: str) -> float:
        column = problem.features[:, problem.encoding.groups[name][0]]
        column = column - column[0]
        return abs(column @ (problem.y - problem.y.mean())) / (column.std() or 1)

    chosen = numeric[np.argmax([strength(source.name) for source in numeric])]
    # Reading again keeps the rows whose only gaps are in columns that are not drawn.
    problem = read_problem(data, y, [chosen.label])
    note = (
        f"Using {chosen.name}, the column most correlated with {problem.y_name}; x= picks another."
    )
    return replace(problem, notes=(*problem.notes, note))
