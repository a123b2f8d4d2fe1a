"""Notice a number such as −999 that probably stands for a missing value."""

import re

from lindemo.inputs import Problem
from lindemo.live.text import written

_NINES = re.compile(r"9{2,}")


def code_notes(problem: Problem) -> list[str]:
    """Point at a column's least or greatest value, if it is all nines and far from the rest.

    >>> from lindemo.inputs import read_problem
    >>> code_notes(read_problem({"age": [30, 41, -999], "bp": [120, 131, 99]}, "bp", "age"))
    ['age is −999 in 1 row, far from the rest. If that means missing, make it NaN.']
    """
    notes = []
    columns = zip([*problem.names, problem.y_name], [*problem.features.T, problem.y], strict=True)
    for name, values in columns:
        for end in (values.min(), values.max()):
            if not _NINES.fullmatch(f"{abs(end):.15g}"):
                continue
            rest = values[values != end]
            low, high = (rest.min(), rest.max()) if len(rest) else (end, end)
            if 0 < high - low < max(low - end, end - high) / 2:
                count = len(values) - len(rest)
                notes.append(
                    f"{name} is {written(end, '.0f')} in {count:,} row{'s' * (count > 1)}, far "
                    "from the rest. If that means missing, make it NaN."
                )
    return notes
