"""Where every function's `(data, y, x)` is read and checked."""

from lindemo.inputs.encoding import Encoding
from lindemo.inputs.problem import Features, Problem, RawProblem
from lindemo.inputs.read import read_features, read_problem, read_raw

__all__ = [
    "Encoding",
    "Features",
    "Problem",
    "RawProblem",
    "read_features",
    "read_problem",
    "read_raw",
]
