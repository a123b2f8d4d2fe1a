"""Encode arrays for the page, as text: Colab does not deliver binary buffers."""

import base64

import numpy as np
from numpy.typing import ArrayLike

#: Types and divisors to try, the smallest first. Measured data mostly has a few decimals.
_KINDS = "u1", "i2", "i4"
_DIVISORS = 10.0 ** np.arange(7)[:, None]


def pack(array: ArrayLike) -> str:
    """Encode floats exactly, in the smallest form that holds them. `js/graph.js` reads it.

    >>> pack([0.5, 1.2, 25.5])
    'u1/10:BQz/'
    """
    exact = np.asarray(array, dtype="<f8").ravel()
    with np.errstate(all="ignore"):
        # A few numbers rule out most forms, before all of them are tried.
        whole = np.rint(exact[:16] * _DIVISORS)
        fitting = (whole / _DIVISORS == exact[:16]).all(axis=1)
        forms = [(kind, int(by)) for kind in _KINDS for by in _DIVISORS[fitting, 0]]
        for kind, divisor in [*forms, ("f4", 1)]:
            if _narrowed(exact[:16], kind, divisor) and (data := _narrowed(exact, kind, divisor)):
                return f"{kind}/{divisor}:{base64.b64encode(data).decode()}"
    return base64.b64encode(exact.tobytes()).decode()


def _narrowed(exact: np.ndarray, kind: str, divisor: int) -> bytes | None:
    small = (exact if kind == "f4" else np.rint(exact * divisor)).astype(f"<{kind}")
    restored = small.astype("<f8") / divisor
    return small.tobytes() if restored.tobytes() == exact.tobytes() else None
