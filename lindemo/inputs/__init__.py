"""Where every function's `(data, y, x)` is read and checked."""

from lindemo.inputs.choice import Wanted
from lindemo.inputs.encoding import Encoding
from lindemo.inputs.problem import Features, Problem, RawProblem, Rows
from lindemo.inputs.read import (
    read_features,
    read_problem,
    read_raw,
    read_response,
    read_rows,
    with_terms,
)
from lindemo.inputs.selection import is_formula

__all__ = [
    "Encoding",
    "Features",
    "Problem",
    "RawProblem",
    "Rows",
    "Wanted",
    "is_formula",
    "read_features",
    "read_problem",
    "read_raw",
    "read_response",
    "read_rows",
    "with_terms",
]
