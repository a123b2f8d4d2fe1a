"""Any answer beside its truth, and what it takes for the two to agree."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lindemo.homework.answers import as_numbers, in_order_of, numbers
from lindemo.homework.rounding import rounds_to
from lindemo.maths.ols import Array

TOLERANCE = 1e-6


@dataclass(frozen=True, eq=False)
class Comparison:
    """What a mistake in a value is spotted from: `answer`, `truth` and a function's `arguments`."""

    given: object
    wanted: object
    arguments: tuple[object, ...] = ()
    tolerance: float = TOLERANCE  # as a share of each value
    noise: Array | float = 0.0  # how far the truth itself may be out

    @cached_property
    def answer(self) -> Array:
        """The student's numbers, in the order of the truth's labels. One number has shape ()."""
        answer = as_numbers(in_order_of(self.wanted, self.given), "your answer")
        return answer.reshape(self.truth.shape) if answer.size == self.truth.size == 1 else answer

    @cached_property
    def truth(self) -> Array:
        """The right numbers."""
        try:
            truth = numbers(self.wanted)
        except (TypeError, ValueError):
            truth = np.empty(0)
        if not truth.size:
            raise TypeError(
                "The right answer must be a number, or an array or table of numbers, but this "
                f"{type(self.wanted).__name__} is not. Make a table's text its index, with "
                "table.set_index(column)."
            )
        return truth

    @property
    def sizes(self) -> set[int]:
        """The lengths that may be the question's n: those of the arguments and of the truth."""
        lengths = {len(part) for part in self.arguments if isinstance(part, list | tuple)}
        shapes = [getattr(part, "shape", ()) for part in (*self.arguments, self.truth)]
        return {n for n in lengths | {shape[0] for shape in shapes if shape} if n > 1}

    @property
    def right(self) -> bool:
        """Whether the answer passes."""
        return self.equals(self.truth)

    def equals(self, value: object) -> bool:
        """Tell whether the answer is this value, exactly or rounded to within 1%."""
        return self.rounds(value, most=0.01)

    def rounds(self, value: object, most: float = np.inf) -> bool:
        """Tell whether the answer is this value, rounded by at most this share."""
        if value is None:
            return False
        value, answer = numbers(in_order_of(self.wanted, value)), self.answer
        if value.shape != answer.shape and not value.size == answer.size == 1:
            return False
        # A gap or an infinity in the truth must be one in the answer too.
        alike = ~np.isfinite(value) & ((answer == value) | (np.isnan(answer) & np.isnan(value)))
        value, answer = np.where(alike, 0, value), np.where(alike, 0, answer)
        size, gap = np.abs(value), np.abs(answer - value)
        largest = size.max()
        noise = self._precision * size + (1e-12 * largest or 1e-9)
        noise = noise + (self.noise if value.shape == self.truth.shape else 0)
        if not np.isfinite(gap).all():
            return False
        if np.all(gap <= noise):
            return True
        # Nobody rounds a count: 100 is no way to write 101.
        counts = np.array_equal(value, value.round()) and largest < 1e6
        near = np.all(gap <= noise + most * np.maximum(size, largest / 10))
        return bool(near and not counts and rounds_to(value, answer, noise))

    @property
    def _precision(self) -> float:
        single = str(getattr(self.given, "dtype", "")).lower() == "float32"
        return max(self.tolerance, 1e-4 * single)
