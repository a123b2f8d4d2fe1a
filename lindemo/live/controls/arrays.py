"""Controls that hold arrays. They have no look of their own: gestures and buttons set them."""

from typing import Any

import numpy as np

from lindemo.live.controls.base import Control
from lindemo.live.evaluation import Evaluation
from lindemo.live.formula import Formula, as_formula


class Points(Control):
    """Coordinates, of shape (n,), that a `Drag` or a `Button` changes; the trait is a tuple.

    >>> Points("heights", [1, 2, 3]).value
    (1.0, 2.0, 3.0)
    """

    glide = "linear"

    def __init__(self, name: str, value: Any) -> None:
        super().__init__(name, value, shape=(len(value),))

    def check(self, value: Any) -> tuple[float, ...]:
        array = np.asarray(value, dtype=float)
        if array.shape != self.state.shape or not np.isfinite(array).all():
            raise ValueError(f"{self.name} must be {self.state.size} finite numbers.")
        return tuple(array.tolist())

    def argument(self, value: Any) -> Any:
        return np.array(value)


class Selection(Control):
    """Points chosen with a `Brush`: their positions in Python, a mask of shape (n,) in a formula.

    >>> Selection("selected", 5).check([3, 1])
    (1, 3)
    """

    bulky = True

    def __init__(self, name: str, n: int) -> None:
        super().__init__(name, (), shape=(n,))

    def _read(self) -> Formula:
        return self.state > 0

    def check(self, value: Any) -> tuple[int, ...]:
        if not all(position in range(self.state.size) for position in value):
            raise ValueError(f"{self.name} must hold positions from 0 to {self.state.size - 1}.")
        return tuple(sorted({int(position) for position in value}))

    def encode(self, value: Any) -> list[int]:
        return np.bincount(np.array(value, dtype=int)).tolist()

    def decode(self, sent: Any) -> list[int]:
        return np.flatnonzero(sent).tolist()

    def target(self, to: Any) -> Formula:
        is_mask = isinstance(to, Formula) or np.ndim(to) == 0 or np.asarray(to).dtype == bool
        return as_formula(to if is_mask else self.argument(self.check(to)))

    def argument(self, value: Any) -> Any:
        return np.isin(np.arange(self.size), value)


class Trail(Control):
    """The latest values of a formula, of shape (length, *its shape), padded with NaN.

    It takes a value at the end of each move or, if `continuous`, all through a drag.

    >>> from lindemo.live import Slider
    >>> Trail("path", [Slider("a", 0, 1), Slider("b", 0, 1)], 50).shape
    (50, 2)
    """

    bulky = True

    def __init__(self, name: str, follows: Any, length: int, *, continuous: bool = False) -> None:
        self.follows, self.continuous = as_formula(follows), continuous
        super().__init__(name, Evaluation()(self.follows), shape=(length, *self.follows.shape))

    def check(self, value: Any) -> tuple[float, ...]:
        return tuple(np.ravel(value).astype(float).tolist()[-self.state.size :])

    def extended(self, trail: tuple[float, ...], evaluate: Evaluation) -> tuple[float, ...]:
        """Return the trail with the formula's present value at its end."""
        latest = self.check(evaluate(self.follows))
        is_new = trail[-len(latest) :] != latest and np.isfinite(latest).all()
        return self.check(trail + latest) if is_new else trail
