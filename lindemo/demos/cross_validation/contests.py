"""The two things that the folds can choose: a polynomial's degree, or a penalty's λ."""

from dataclasses import dataclass

import numpy as np

from lindemo import kit, live
from lindemo.maths import ols
from lindemo.maths.ols import Array
from lindemo.maths.penalties import Penalised
from lindemo.maths.polynomials import chebyshev_basis
from lindemo.maths.validation import PenalisedFolds, PolynomialFolds

MAX_DEGREE = 10
MAX_STRENGTHS = 20


@dataclass(eq=False)
class Contest:
    """m settings of a model, each tried on k folds, and how to draw the turn that is on show."""

    setting: live.Choice
    what: str  # what a sentence calls the setting
    flexible: float  # a setting that fits its own rows closely
    training: Array  # (k, m)
    errors: Array  # (k, m)
    axis: dict[str, object]  # for the settings
    across: live.Value  # where each drawn row goes, from left to right
    predicted: live.Value  # for each drawn row
    model: kit.Trace
    x_axis: dict[str, object]
    note: str

    @property
    def best(self) -> float:
        """The setting with the lowest mean error."""
        return self.setting.options[int(np.argmin(self.errors.mean(axis=0)))]

    @property
    def simplest(self) -> float:
        """The stiffest setting whose mean error is within 2% of the lowest."""
        means = self.errors.mean(axis=0)
        near = np.flatnonzero(means <= 1.02 * means.min())
        return self.setting.options[near[np.argmax(self.training.mean(axis=0)[near])]]

    def named(self, value: float) -> str:
        return f"{self.what}{' =' * (self.what == 'λ')} {live.written(value, 'r')}"


def of_degrees(table: kit.Data, count: int, fold: live.Choice) -> Contest:
    """Try polynomials of one feature."""
    tried = PolynomialFolds(table.x, table.y, count, MAX_DEGREE)
    top = int(tried.degrees[-1])
    degree = live.Choice("degree", tried.degrees, value=1, label="Degree")
    weights = live.array([fit.weights for fit in tried.fits])[fold.index][degree]
    middle, reach = live.array([[fit.middle, fit.reach] for fit in tried.fits])[fold.index]

    def predict(x: Array) -> live.Value:
        heights = chebyshev_basis((x - middle) / reach, MAX_DEGREE) @ weights
        # A curve that is millions of plots high would not be drawn at all.
        return heights.clip(*kit.padded(table.y, margin=50))

    ends = kit.padded(table.x, margin=0.03)
    grid, x = np.linspace(ends[0], ends[1], 200), table.x[table.drawn]
    return Contest(
        degree,
        "degree",
        flexible=(2 * top + 1) // 3,
        training=_tied(tried.training, table),
        errors=_tied(tried.errors, table),
        axis=dict(title="degree", range=[-0.5, top + 0.5], zeroline=False, dtick=1),
        across=live.array(x),
        predicted=predict(x),
        model=kit.curve(grid, predict(grid), name="fit"),
        x_axis=dict(title=table.x_name, range=ends),
        note="Each turn fits a polynomial, with an intercept, to the other folds' rows alone.",
    )


def of_strengths(table: kit.Data, count: int, fold: live.Choice, penalty: str) -> Contest:
    """Try round values of λ, and plot each row's y against its prediction."""
    tried = PenalisedFolds(table.X, table.y, count)
    low, high = Penalised(ols.solve(table.X, table.y, True)).span(penalty)
    strengths = np.unique([kit.nice(each) for each in np.geomspace(low, high, MAX_STRENGTHS)])
    strength = live.Choice("strength", strengths, label="λ")
    # The page gets the predictions, not the features, so it does not grow with the table's width.
    # Counted from y's mean in its spread, they lose nothing on show as 32-bit floats.
    centre, unit = table.y.mean(), table.closeness.spread
    each = (tried.predict(table.X[table.drawn], penalty, strengths) - centre) / unit
    predicted = centre + unit * live.array(each.astype("f4"))[fold.index][strength.index]
    ends = np.array(kit.padded(table.y, margin=0.15))
    return Contest(
        strength,
        "λ",
        flexible=strengths[0],
        training=_tied(tried.training(penalty, strengths), table),
        errors=_tied(tried.errors(penalty, strengths), table),
        axis=dict(title="λ", type="log", range=kit.padded(np.log10(strengths), margin=0.04)),
        across=predicted,
        predicted=predicted,
        model=kit.curve(ends, ends, name="no miss"),
        x_axis=dict(title="predicted", range=list(ends)),
        note=f"Each turn fits {'ridge' if penalty == 'ridge' else 'the lasso'}, with a free "
        "intercept, to features standardised by the other folds' means and SDs alone.",
    )


def _tied(errors: Array, table: kit.Data) -> Array:
    """Count perfect fits as tied, so that rounding error does not choose among them."""
    return np.where(errors > table.noise**2, errors, 0)
