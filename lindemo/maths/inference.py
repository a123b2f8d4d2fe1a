"""How far a least-squares fit can be trusted: standard errors, leverage and influence.

All of it comes from the solver's factor X = QR. Call the columns of Q, with the column of ones
scaled to length 1, the basis. The fit's r coordinates in that basis are uncorrelated under equal
noise, and every weight and prediction is a linear function of them. Nothing here is n × n.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lindemo.maths.ols import EPS, Array, Solution

# A leverage this near to 1 is 1: the fit goes through that row whatever its y.
PINNED = 1e-10
# So many numbers stay in the processor's cache, which a whole large table would not.
_BLOCK = 2**15


@dataclass(frozen=True, eq=False)
class Uncertainty:
    """How a fit would vary over new samples. What the data cannot tell is NaN."""

    solution: Solution
    spread: Array  # (r, r), with spread @ spread.T the covariance of the fit's coordinates
    unknown: Array  # (u, r), the directions in which that covariance could not be measured

    def std_errors(self) -> Array:
        """Give the (p,) standard errors of the weights."""
        return np.where(identified(self.solution), _lengths(self._of_weights()), np.nan)

    def covariance(self) -> Array:
        """Give the (p, p) covariance of the weights."""
        factor, known = self._of_weights(), identified(self.solution)
        return np.where(np.outer(known, known), factor @ factor.T, np.nan)

    def of_predictions(self, features: Array) -> Array:
        """Give the (m,) standard errors of the mean of y at (m, d) features."""
        errors = _lengths(self._carried(basis(self.solution, features)))
        return np.where(_estimable(self.solution, features), errors, np.nan)

    def _of_weights(self) -> Array:
        solution, d = self.solution, len(self.solution.means)
        # A slope is a difference of two predictions, and the intercept is the prediction at 0.
        slopes = np.zeros((d, solution.rank))
        slopes[:, _ones(solution) :] = whitening(solution)
        rows = np.vstack([basis(solution, np.zeros((_ones(solution), d))), slopes])
        return self._carried(rows)

    def _carried(self, rows: Array) -> Array:
        blind = _lengths(rows @ self.unknown.T) > 1e-7 * _lengths(rows)
        return np.where(blind[:, None], np.nan, rows @ self.spread)


def classical(solution: Solution) -> Uncertainty:
    """Measure the uncertainty if every row has the same noise: s²(XᵀX)⁻¹.

    >>> from lindemo.maths.ols import solve
    >>> X, y = np.array([[1.0], [2], [3], [4]]), np.array([52.0, 55, 55, 58])
    >>> classical(solve(X, y, True)).std_errors().round(2)
    array([1.16, 0.42])
    """
    r = solution.rank
    return Uncertainty(solution, noise_sd(solution) * np.eye(r), np.zeros((0, r)))


def robust(solution: Solution, features: Array) -> Uncertainty:
    """Measure the uncertainty with each row's noise judged by its leave-one-out residual (HC3).

    >>> from lindemo.maths.ols import solve
    >>> X, y = np.array([[1.0], [2], [3], [4]]), np.array([52.0, 55, 55, 58])
    >>> robust(solve(X, y, True), X).std_errors().round(2)
    array([1.29, 0.46])
    """
    Q = basis(solution, features)
    free = 1 - np.einsum("ij,ij->i", Q, Q)
    pinned = free < PINNED
    unknown = Q[pinned]
    Q *= (solution.residuals / np.where(pinned, np.inf, free))[:, None]
    return Uncertainty(solution, np.transpose(np.linalg.qr(Q, mode="r")), unknown)


def whitening(solution: Solution) -> Array:
    """Give R⁻¹ as (d, k), with rows of zeros for the features that add nothing new."""
    kept = solution.order[: len(solution.factor)]
    inverse = np.zeros(solution.factor.T.shape)
    # On a triangular matrix this is back substitution, which the columns' units cannot upset.
    inverse[kept] = np.linalg.inv(solution.factor[:, kept]) / len(solution.residuals) ** 0.5
    return inverse


def basis(solution: Solution, features: Array) -> Array:
    """Write (m, d) features in the r coordinates that make the fitted design orthonormal."""
    rows = np.full((len(features), solution.rank), len(solution.residuals) ** -0.5)
    rows[:, _ones(solution) :] = (features - solution.means) @ whitening(solution)
    return rows


def leverage(solution: Solution, features: Array) -> Array:
    """Give the hat matrix's (n,) diagonal, for the (n, d) features that were fitted.

    >>> from lindemo.maths.ols import solve
    >>> X = np.array([[1.0], [2], [3], [4]])
    >>> leverage(solve(X, np.zeros(4), True), X).round(2)
    array([0.7, 0.3, 0.3, 0.7])
    """
    inverse, squares = whitening(solution), np.empty(len(features))
    step = max(_BLOCK // max(len(inverse), 1), 256)
    for start in range(0, len(features), step):
        Q = (features[start : start + step] - solution.means) @ inverse
        np.einsum("ij,ij->i", Q, Q, out=squares[start : start + step])
    squares += _ones(solution) / len(solution.residuals)
    return np.minimum(squares, 1, out=squares)


def pulls(solution: Solution, features: Array, slopes: NDArray[np.intp]) -> Array:
    """Give, as (n, k), how far each of k identified `slopes` moves when a row's y rises by 1.

    >>> from lindemo.maths.ols import solve
    >>> X = np.array([[0.0], [2]])
    >>> pulls(solve(X, np.zeros(2), True), X, np.array([0])).ravel().round(2)
    array([-0.5,  0.5])
    """
    inverse = whitening(solution)
    return (features - solution.means) @ inverse @ inverse[slopes].T


def known_slopes(solution: Solution, names: Sequence[str]) -> NDArray[np.intp]:
    """List the positions of the identified slopes, or say why the named features have none."""
    known = np.flatnonzero(identified(solution)[_ones(solution) :])
    if len(known):
        return known
    if not names:
        raise ValueError("This needs a slope, so x must name at least one column.")
    if len(names) == 1:
        raise ValueError(
            f"A slope needs two different values of {names[0]!r}, and it has only one."
        )
    raise ValueError(
        f"These rows do not settle the slope of {names[0]!r}, or of any other column of x: each "
        "is constant, or can be made from the rest. Use fewer columns, or more rows."
    )


def standardised_residuals(solution: Solution, leverages: Array) -> Array:
    """Divide each of the (n,) residuals by its own standard error; NaN where that is 0."""
    free = np.where(1 - leverages < PINNED, np.nan, 1 - leverages)
    noise = np.nan if is_exact(solution) else noise_sd(solution)
    return solution.residuals / (noise * np.sqrt(free))


def cooks_distance(solution: Solution, leverages: Array) -> Array:
    """Give how far leaving out each of the (n,) rows would move the fit, in units of its error."""
    squares = standardised_residuals(solution, leverages) ** 2
    return squares * leverages / np.maximum(1 - leverages, PINNED) / max(solution.rank, 1)


def vif(solution: Solution) -> Array:
    """Give 1 / (1 − R²) of each of the (d,) features on the others; inf if they determine it."""
    factors = (_lengths(whitening(solution)) * _lengths(solution.factor.T)) ** 2
    slopes = identified(solution)[_ones(solution) :]
    return np.where(slopes, factors * len(solution.residuals), np.inf)


def identified(solution: Solution) -> NDArray[np.bool_]:
    """Mark the (p,) weights that are the same in every least-squares solution."""
    slopes = np.zeros(len(solution.means), dtype=bool)
    slopes[solution.order[: len(solution.factor)]] = ~solution.mix.any(axis=1)
    return np.append(_estimable(solution, np.zeros((_ones(solution), len(slopes)))), slopes)


def degrees_of_freedom(solution: Solution) -> int:
    """Count the rows that are left over to measure the noise."""
    return len(solution.residuals) - solution.rank


def noise_sd(solution: Solution) -> float:
    """Estimate the noise's standard deviation, s; NaN if no row is left over."""
    freedom = degrees_of_freedom(solution)
    return (solution.mse * len(solution.residuals) / freedom) ** 0.5 if freedom else np.nan


def is_exact(solution: Solution) -> bool:
    """Tell whether the residuals are no more than the rounding error of the predictions."""
    sizes = np.abs(solution.means) + _lengths(solution.factor.T)
    return bool(
        solution.mse**0.5 <= 4 * EPS * (abs(solution.y_mean) + sizes @ abs(solution.slopes))
    )


def t_multiplier(level: float, freedom: float) -> float:
    """Give how many standard errors an interval of this level reaches to each side.

    >>> round(t_multiplier(0.95, 10), 3)
    2.228
    """
    return float(t_quantiles((1 + level) / 2, freedom))


def t_quantiles(shares: Array | float, freedom: Array | float) -> Array:
    """Give the values that these shares of Student's t distribution lie below; broadcasts."""
    from scipy.special import stdtrit

    return np.asarray(stdtrit(freedom, shares))


def p_values(t: Array, freedom: float) -> Array:
    """Give the chance of a t statistic at least this far from 0, if the true weight is 0."""
    from scipy.special import stdtr

    return 2 * stdtr(freedom, -np.abs(t))


def _ones(solution: Solution) -> int:
    """Count the columns of ones: 1 with an intercept, else 0."""
    return len(solution.weights) - len(solution.means)


def _estimable(solution: Solution, features: Array) -> NDArray[np.bool_]:
    """Mark the (m,) rows whose columns depend on each other as the fitted ones did."""
    kept, spare = np.split(solution.order, [len(solution.factor)])
    if not len(spare):
        return np.ones(len(features), dtype=bool)
    offsets = features - solution.means
    sizes = np.abs(offsets) + _lengths(solution.factor.T) + 1e-4 * np.abs(solution.means)
    misses = np.abs(offsets[:, spare] - offsets[:, kept] @ solution.mix)
    allowed = 1e-9 * (sizes[:, spare] + sizes[:, kept] @ abs(solution.mix))
    return np.asarray((misses <= allowed).all(axis=1))


def _lengths(rows: Array) -> Array:
    """Give the length of each row, even where its squares would not fit in a float."""
    return np.hypot.reduce(rows, axis=1, initial=0)
