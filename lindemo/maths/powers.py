"""Straight lines between a power of x and a power of y, where the power 0 stands for the log.

A power may be a number or a formula.
"""

from copy import copy
from itertools import product
from typing import Any

import numpy as np

from lindemo.maths.ols import Array
from lindemo.maths.ratio import ratio

#: The usual powers: Tukey's ladder.
LADDER = (-2, -1, -0.5, 0, 0.5, 1, 2, 3)
#: An RMSE within this factor of the lowest is as good.
AS_GOOD = 1.02


class Ladder:
    """The powers of (n,) `values`, to which `shift` is first added if they are not all above 0.

    They are scaled as Box and Cox's, (uᵖ − 1) / p. That leaves any fit as it is, keeps the order
    of the values, and turns smoothly into log u as p nears 0.

    >>> ladder = Ladder(np.array([1.0, 10.0, 100.0]))
    >>> np.diff(ladder.raised(0)).round(2), ladder.undo(ladder.raised(-1), -1).round(6)
    (array([2.3, 2.3]), array([  1.,  10., 100.]))
    """

    def __init__(self, values: Array) -> None:
        self.values, self.shift = values, _shift(values)
        self.middle = float(np.exp(np.mean(np.log(values + self.shift))))
        #: How many values each stands for, if these are a sample.
        self.counts: Array | None = None
        self._usual: dict[float, Array] = {}

    def sampled(self, rows: Any, counts: Array) -> "Ladder":
        """Return the same ladder with only these rows, each standing for so many of them all."""
        few = copy(self)
        if len(rows) < len(self.values):
            few.values, few.counts, few._usual = self.values[rows], counts, {}
        return few

    def mean(self, terms: Any) -> Any:
        """Average (n,) terms, one for each value, over all that the values stand for."""
        return np.average(terms, weights=self.counts)

    def raised(self, power: Any, values: Any = None) -> Any:
        """Return this power of the values, or of others in their units."""
        if values is None and isinstance(power, int | float):
            if power not in self._usual:
                self._usual[power] = self.raised(power, self.values)
            return self._usual[power]
        logs = np.log(((self.values if values is None else values) + self.shift) / self.middle)
        return np.expm1(_off_zero(power) * logs) / _off_zero(power)

    def undo(self, raised: Any, power: Any) -> Any:
        """Return the values that have this power: infinite past all that a negative one reaches."""
        power = _off_zero(power)
        step = power * raised
        inside = step > -1
        size = np.exp(np.log1p(np.where(inside, step, np.abs(1 + step) - 1)) / power)
        # A positive power goes on through 0, as a straight line does when the power is 1.
        return self.middle * np.where(inside, size, np.where(power > 0, -size, np.inf)) - self.shift


class PowerFit:
    """The least-squares line between two powers, and its `rmse` in y's own units.

    `u` and `v` are the powers of x and y, and `fitted` is the line's height at each u.

    >>> x = np.array([1.0, 2.0, 4.0])
    >>> float(PowerFit(Ladder(x), Ladder(3 / x**2), 0, 0).rmse.round(9))
    0.0
    """

    def __init__(self, x: Ladder, y: Ladder, x_power: Any, y_power: Any) -> None:
        self.x, self.y, self.x_power, self.y_power = x, y, x_power, y_power
        self.u, self.v = x.raised(x_power), y.raised(y_power)
        self._u_mean, self._v_mean = x.mean(self.u), y.mean(self.v)
        across, up = self.u - self._u_mean, self.v - self._v_mean
        self.slope = ratio(x.mean(across * up), x.mean(across**2))
        self.fitted = self.line(self.u)
        self.rmse = np.sqrt(y.mean((y.values - y.undo(self.fitted, y_power)) ** 2))

    def line(self, u: Any) -> Any:
        """Return the line's height at powers of x."""
        return self._v_mean + self.slope * (u - self._u_mean)

    def predict(self, x: Any) -> Any:
        """Predict y in its own units from x in its own."""
        return self.y.undo(self.line(self.x.raised(self.x_power, x)), self.y_power)


class PowerErrors:
    """A table's RMSE at any powers, from the sample `x` and `y` of these `rows` with `counts`.

    It is exact at the usual powers, which are worked out on the whole table. Between them it is
    the sample's, corrected by how far that is out at the usual powers on either side.

    >>> x = np.array([1.0, 2.0, 4.0, 9.0])
    >>> PowerErrors(x, 5 + np.log(x), np.arange(4), np.ones(4)).best(1e-12)[0]
    (0, 1)
    """

    def __init__(self, x: Array, y: Array, rows: Any, counts: Array) -> None:
        whole = Ladder(x), Ladder(y)
        self.x, self.y = (ladder.sampled(rows, counts) for ladder in whole)
        self.sampled, self._usual = len(rows) < len(x), _usual_errors(*whole)
        with np.errstate(all="ignore"):
            gaps: Any = np.log(self._usual / _usual_errors(self.x, self.y)) if self.sampled else 0
        # At a perfect fit both errors are rounding alone, and their ratio means nothing.
        gaps = np.where(self._usual > 1e-9 * np.ptp(y), gaps, 0)
        self._gaps = np.nan_to_num(gaps, posinf=0, neginf=0)

    def is_exact(self, p: Any, q: Any) -> Any:
        """Tell whether the RMSE at these powers is the whole table's own."""
        return not self.sampled or np.any(_rungs(p)) & np.any(_rungs(q))

    def of(self, fit: PowerFit) -> Any:
        """Return the RMSE for a fit to the sample."""
        if not self.sampled:
            return fit.rmse
        p, q = fit.x_power, fit.y_power
        exact = np.sum(np.where(_rungs(p)[:, None] & _rungs(q), self._usual, 0))
        estimate = fit.rmse * np.exp(_blend(p) @ self._gaps @ _blend(q))
        return np.where(self.is_exact(p, q), exact, estimate)

    def at(self, p: float, q: float) -> float:
        """Return the RMSE at two plain powers."""
        return float(self.of(PowerFit(self.x, self.y, p, q)))

    def best(
        self, noise: float = 0, y_powers: tuple[float, ...] = LADDER
    ) -> tuple[tuple[float, float], float]:
        """Return the plainest pair of usual powers that is as good as any, and what that takes."""
        every = zip(product(LADDER, LADDER), self._usual.flat, strict=True)
        rmse = {pair: float(error) for pair, error in every if pair[1] in y_powers}
        enough = AS_GOOD * np.nanmin(list(rmse.values())) + noise
        good = [pair for pair in rmse if rmse[pair] <= enough]
        return min(good, key=lambda pair: (pair[1] != 1, pair[0] != 1, rmse[pair])), enough


def _usual_errors(x: Ladder, y: Ladder) -> Array:
    with np.errstate(all="ignore"):  # A poor pair may overflow, and is then passed over.
        return np.array([[PowerFit(x, y, p, q).rmse for q in LADDER] for p in LADDER])


def _rungs(power: Any) -> Any:
    """Mark the usual power that this is, if any."""
    return np.abs(power - np.array(LADDER)) < 1e-9


def _blend(power: Any) -> Any:
    """Return the shares in which the usual powers on either side make up this one."""
    place = np.interp(power, LADDER, np.arange(len(LADDER)))
    return np.maximum(1 - np.abs(place - np.arange(len(LADDER))), 0)


def _off_zero(power: Any) -> Any:
    """Stand in for 0 with a power so small that it gives the log to every digit."""
    return np.where(np.abs(power) < 1e-20, 1e-20, power)


def _shift(values: Array) -> float:
    """Return what to add to put the values above 0: the least positive one, as for counts."""
    low, high = values.min(), values.max()
    if low > 0:
        return 0.0
    if low == 0 < high:
        return float(values[values > 0].min())
    unit = 10 ** np.floor(np.log10((high - low) / 5 or -low or 1))
    return float(f"{unit * np.ceil(0.5 - low / unit):.12g}")
