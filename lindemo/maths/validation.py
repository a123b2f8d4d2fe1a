"""Cross-validation of a degree or a λ. Each fit learns all, even scaling, from its own rows."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lindemo.maths import ols
from lindemo.maths.folds import turns
from lindemo.maths.ols import Array
from lindemo.maths.penalties import Penalised
from lindemo.maths.polynomials import fit_polynomials


class PolynomialFolds:
    """Polynomials of (n,) points: for each of k folds, the `fits` to the other folds' rows.

    `training` and `errors` are (k, m): the MSE on those rows and on the fold, for each of the
    `degrees` that every turn's x values determine.

    >>> x = np.arange(9.0)
    >>> PolynomialFolds(x, x**2, 3, 2).errors[:, 2].round(9)
    array([0., 0., 0.])
    """

    def __init__(self, x: Array, y: Array, count: int, max_degree: int) -> None:
        masks = turns(len(y), count)
        self.fits = [fit_polynomials(x[~held], y[~held], max_degree) for held in masks]
        self.degrees = np.arange(max(min(fit.highest for fit in self.fits), 1) + 1)
        pairs = zip(self.fits, masks, strict=True)
        errors = [np.mean((y[held] - fit.predict(x[held])) ** 2, axis=1) for fit, held in pairs]
        self.errors = np.array(errors)[:, self.degrees]
        self.training = np.array([fit.mse for fit in self.fits])[:, self.degrees]


class PenalisedFolds:
    """Ridge and the lasso on (n, d) features: for each of k folds, the `fits` to the other rows.

    >>> x = np.arange(9.0)
    >>> PenalisedFolds(x[:, None], 2 * x, 3).errors("ridge", np.zeros(1)).round(9).ravel()
    array([0., 0., 0.])
    """

    def __init__(self, features: Array, y: Array, count: int, standardize: bool = True) -> None:
        self.fits: list[Penalised] = []
        self._roots: list[Array] = []
        for held in turns(len(y), count):
            fit = Penalised(ols.solve(features[~held], y[~held], True), standardize)
            scaled = (features[held] - fit.best.means) / fit.scales
            rows = np.column_stack([scaled, y[held] - fit.best.y_mean])
            self.fits.append(fit)
            # The triangular factor scores any slopes as the rows would, however many they are.
            self._roots.append(np.linalg.qr(rows, mode="r") / np.sqrt(len(rows)))

    def errors(self, penalty: str, strengths: Array) -> Array:
        """Return the (k, m) MSE on each fold, at (m,) values of λ."""
        misses = (
            fit.path(penalty, strengths) @ factor[:, :-1].T - factor[:, -1]
            for fit, factor in zip(self.fits, self._roots, strict=True)
        )
        return np.array([np.sum(miss**2, axis=1) for miss in misses])

    def predict(self, features: Array, penalty: str, strengths: Array) -> Array:
        """Return each turn's (k, m, n) predictions for (n, d) features, at (m,) values of λ."""
        return np.array(
            [
                fit.best.y_mean
                + fit.path(penalty, strengths) @ ((features - fit.best.means) / fit.scales).T
                for fit in self.fits
            ]
        )

    def training(self, penalty: str, strengths: Array) -> Array:
        """Return the (k, m) MSE on the rows that each turn was fitted to."""
        return np.array([fit.mse(fit.path(penalty, strengths)) for fit in self.fits])

    def mean_error(self, penalty: str) -> "Parabolas":
        """Return the folds' mean MSE as a curve over every λ, in far fewer numbers than the fits.

        The lasso's slopes are straight between bends, so its error is exactly a parabola there.
        Ridge's is smooth, and parabolas that are 10% of λ wide follow it to about five digits.
        """
        if penalty == "lasso":
            knots = np.unique(np.concatenate([fit.bends[0] for fit in self.fits]))
        else:
            sizes = np.log(np.concatenate([fit.curvatures for fit in self.fits]))
            knots = np.append(0, np.exp(np.arange(sizes.min() - 9, sizes.max() + 14, 0.1)))
        middles = (knots[:-1] + knots[1:]) / 2
        ends, between = (self.errors(penalty, at).mean(axis=0) for at in (knots, middles))
        return Parabolas(knots, ends, between)


@dataclass(frozen=True, eq=False)
class Parabolas:
    """A curve with the values `ends` at its (m,) `knots`, and `middles` halfway between them.

    >>> float(Parabolas(np.array([0, 4]), np.array([0, 16]), np.array([4])).at(3))
    9.0
    """

    knots: Array
    ends: Array
    middles: Array

    def at(self, place: Any) -> Any:
        """Return the curve's height at numbers or a formula. Past the last knot it is level."""
        count = np.arange(len(self.knots))
        position = np.interp(place, self.knots, count)
        piece = np.minimum(np.floor(position), count[-2])
        sag = self.middles - (self.ends[:-1] + self.ends[1:]) / 2
        share = position - piece
        bulge = 4 * share * (1 - share) * np.interp(piece, count, np.append(sag, 0))
        return np.maximum(np.interp(position, count, self.ends) + bulge, 0)
