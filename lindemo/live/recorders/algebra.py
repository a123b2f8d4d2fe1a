"""Products of matrices, and fitting. Every system goes to one primitive: least squares by QR."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lindemo.live.formula import Formula, as_formula, refuse
from lindemo.live.recorders.nodes import concatenate, on_matrices, where
from lindemo.live.recorders.statistics import Axes, fold, total

MAX_UNKNOWNS = 200


def _matmul(a: Any, b: Any) -> Formula:
    a, b = as_formula(a), as_formula(b)
    if not a.ndim or not b.ndim or a.shape[-1] != b.shape[-min(b.ndim, 2)]:
        raise ValueError(f"`@` cannot multiply shapes {a.shape} and {b.shape}.")
    left, right = a if a.ndim > 1 else a[None], b if b.ndim > 1 else b[:, None]
    product = on_matrices("matmul", left, right, left.shape[-2])
    if min(a.ndim, b.ndim) == 1:
        product = product[..., slice(None) if a.ndim > 1 else 0, slice(None) if b.ndim > 1 else 0]
    return product > 0 if a.boolean and b.boolean else product


def _dot(a: Any, b: Any) -> Formula:
    a, b = as_formula(a), as_formula(b)
    if a.ndim and b.ndim > 2:
        refuse("np.dot with a stack of matrices", "Use `@`.")
    return _matmul(a, b) if a.ndim and b.ndim else a * b


def _norm(x: Formula, ord: Any = None, axis: Axes = None, keepdims: bool = False) -> Formula:
    axes = len(axis) if isinstance(axis, tuple) else x.ndim if axis is None else 1
    if ord is None or (ord, axes) in [(2, 1), ("fro", 2)]:
        return total(x**2, axis, keepdims=keepdims) ** 0.5
    if axes != 1 or isinstance(ord, str | Formula):
        refuse("this kind of norm")
    if ord in (np.inf, -np.inf):
        return fold("max" if ord > 0 else "min", abs(x * 1.0), axis, keepdims=keepdims)
    if ord in (0, 1):
        return total(abs(x) if ord else x != 0, axis, keepdims=keepdims)
    return total(abs(x) ** ord, axis, keepdims=keepdims) ** (1 / ord)


def _least_squares(a: Formula, b: Formula) -> Formula:
    """Fit each column of `b`. Columns of length 1 make the test for singularity free of units."""
    if a.shape[-2] != b.shape[-2] or not a.size:
        raise ValueError(f"A system of shape {a.shape} cannot have {b.shape[-2]} right-hand rows.")
    if a.shape[-1] > MAX_UNKNOWNS:
        refuse(f"a system of more than {MAX_UNKNOWNS} unknowns")
    lengths = _norm(a, axis=-2, keepdims=True)
    return on_matrices("solve", a / lengths, b, a.shape[-1]) / lengths.mT


def _square(a: Any) -> Formula:
    a = as_formula(a)
    if a.ndim < 2 or a.shape[-1] != a.shape[-2]:
        raise np.linalg.LinAlgError(f"The matrix must be square, not of shape {a.shape}.")
    return a


def _solve(a: Any, b: Any) -> Formula:
    a, b = _square(a), as_formula(b)
    if not b.ndim or b.shape[-min(b.ndim, 2)] != a.shape[-1]:
        raise ValueError(f"solve cannot pair the shapes {a.shape} and {b.shape}.")
    if b.ndim == 1:
        return _solve(a, b[:, None])[..., 0]
    # The rows of XᵀX differ in scale as much as its columns do.
    sizes = fold("max", abs(a), -1, keepdims=True)
    return _least_squares(a / sizes, b / sizes)


def _fit(a: Formula, b: Formula) -> Formula:
    if a.ndim != 2 or b.ndim not in (1, 2) or len(a) != len(b):
        raise np.linalg.LinAlgError(f"Least squares cannot pair shapes {a.shape} and {b.shape}.")
    if len(a) < a.shape[1]:  # Of the many exact fits, numpy gives the shortest.
        if a.shape[1] > MAX_UNKNOWNS:
            refuse(f"a system of more than {MAX_UNKNOWNS} unknowns")
        return _least_squares(a.T, as_formula(np.eye(a.shape[1]))).T @ b
    return _least_squares(a, b) if b.ndim == 2 else _least_squares(a, b[:, None])[:, 0]


def _lstsq(a: Any, b: Any, rcond: float | None = None) -> tuple[Formula, ...]:
    if rcond not in (None, -1):
        refuse("lstsq with a cut-off of its own", "Leave rcond out.")
    a, b = as_formula(a), as_formula(b)
    weights = _fit(a, b)
    squares = total((b - a @ weights) ** 2, 0).reshape(-1)
    rank = where(np.isnan(_fit(a, as_formula(np.zeros(len(a))))[0]), np.nan, min(a.shape))
    singular_values = as_formula(np.full(min(a.shape), np.nan))
    singular_values.memory.refusal = "singular values", "Use live.in_kernel(function, control)."
    return weights, squares if len(a) > a.shape[1] else squares[:0], rank, singular_values


def _vander(x: Any, N: int | None = None, increasing: bool = False) -> Formula:
    x = as_formula(x)
    if x.ndim != 1:
        raise ValueError(f"x must be a vector, not of shape {x.shape}.")
    powers = [as_formula(np.ones((len(x), 1)))]
    for _ in range(1, len(x) if N is None else N):
        powers.append(powers[-1] * x[:, None])
    return concatenate(powers if increasing else powers[::-1], 1)[:, :N]


def _polyfit(x: Any, y: Any, deg: int, *, w: Any = None) -> Formula:
    if int(deg) < 0:
        raise ValueError(f"polyfit needs a degree of 0 or more, not {deg}.")
    design, y = _vander(x, int(deg) + 1), as_formula(y)
    if len(design) <= deg:
        refuse("polyfit with fewer points than weights", "Lower the degree.")
    if w is not None:
        w = as_formula(w).reshape(len(design))
        design, y = design * w[:, None], (y.T * w).T
    return _fit(design, y)


def _outer(name: str) -> Callable[..., Formula]:
    return lambda a, b: getattr(np, name)(
        as_formula(a)[(..., *[None] * as_formula(b).ndim)], as_formula(b)
    )


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "matmul": _matmul,
    "dot": _dot,
    "outer": lambda a, b: as_formula(a).reshape(-1, 1) * as_formula(b).reshape(-1),
    **{f"{name}.outer": _outer(name) for name in ("add", "subtract", "multiply")},
    "trace": lambda a, offset=0, axis1=0, axis2=1: a.diagonal(offset, axis1, axis2).sum(-1),
    "vander": _vander,
    "polyfit": _polyfit,
    "linalg.norm": _norm,
    "linalg.solve": _solve,
    "linalg.inv": lambda a: _solve(a, np.eye(_square(a).shape[-1])),
    "linalg.lstsq": _lstsq,
}
