"""Each penalty over its own range of λ: the slopes and errors that the plots draw."""

import numpy as np

from lindemo import kit, live
from lindemo.maths.penalties import PENALTIES, Penalised, between_knots, ridge
from lindemo.maths.validation import PenalisedFolds

POINTS = 60
#: More paths than this are a tangle, and most of what is sent to the page.
MAX_PATHS = 30


class Sweep:
    """One penalty at the m `strengths` that suit it, with the (m, d) `path` and the (m,) errors."""

    def __init__(self, penalty: str, fit: Penalised, folds: PenalisedFolds) -> None:
        self.low, self.high = map(kit.nice, fit.span(penalty))
        self.error = folds.mean_error(penalty)
        fine = np.geomspace(self.low, self.high, 2000)
        errors = self.error.at(fine)
        self.best, self.least = float(fine[np.argmin(errors)]), float(errors.min())
        # With the lasso's bends among the points, its path is drawn with its true corners.
        bends = np.clip(fit.bends[0], self.low, self.high)
        even = np.geomspace(self.low, self.high, POINTS)
        self.strengths = np.sort([*even, *bends, self.best])
        self.path = fit.path(penalty, self.strengths)
        self.training, self.validation = fit.mse(self.path), self.error.at(self.strengths)


class Dial:
    """The `penalty` and `strength` controls, with the `slopes` and errors that follow them."""

    def __init__(self, fit: Penalised, folds: PenalisedFolds) -> None:
        self.fit = fit
        self.lasso, self.ridge = lasso, squares = [Sweep(name, fit, folds) for name in PENALTIES]
        knots, bends = fit.bends
        self.penalty = live.Choice("penalty", PENALTIES, label="Penalty")
        self.strength = strength = live.Slider(
            "strength", lasso.low, lasso.high, value=kit.nice(knots[-1] / 3), label="λ", log=True
        )
        self.is_lasso = self.penalty == "lasso"
        self.slopes = self.either(
            between_knots(live.array(knots), live.array(bends), strength),
            ridge(fit.factor, fit.target, strength[None])[0],
        )
        self.training = fit.mse(self.slopes)
        self.validation = self.either(lasso.error.at(strength), squares.error.at(strength))
        self.ends = self.either([lasso.low, lasso.high], [squares.low, squares.high])
        self.strengths = self.either(lasso.strengths, squares.strengths)
        #: The slopes whose paths are drawn, as `path`'s columns. The `pair` on the contours leads.
        self.drawn = fit.by_use[:MAX_PATHS]
        self.pair: list[int] = sorted(self.drawn[:2].tolist())
        self.drawn[:2] = self.pair
        self.path = self.either(lasso.path[:, self.drawn], squares.path[:, self.drawn])
        self.best = self.either(lasso.best, squares.best)
        self.least = self.either(lasso.least, squares.least)
        strength.track = self.ends[0], self.ends[1]
        self.penalty.on_change = self._as_strong

    def either(
        self, lasso: live.Value | list[float], ridge: live.Value | list[float]
    ) -> live.Formula:
        """Return the value for the penalty in use."""
        return live.array(np.where(self.is_lasso, lasso, ridge))

    def _as_strong(self, new: live.Choice) -> list[tuple[live.Slider, live.Value]]:
        """Give the new penalty the λ that costs as much training MSE as the old one did."""
        lasso, ridge = (self._costing(sweep) for sweep in (self.lasso, self.ridge))
        matched = np.where(new == "lasso", lasso, ridge)
        return [(self.strength, np.where(new.index == self.penalty.index, self.strength, matched))]

    def _costing(self, sweep: Sweep) -> live.Value:
        costs, firsts = np.unique(sweep.training, return_index=True)
        if len(costs) == 1:
            return sweep.best
        return np.exp(np.interp(self.training, costs, np.log(sweep.strengths[firsts])))
