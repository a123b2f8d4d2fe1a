"""Ordinary least squares: the normal equations where they are safe, QR where they are not.

With an intercept, the best fit passes through the mean of the data. So we centre every column,
solve for the slopes alone, and read the intercept off the means.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

EPS = float(np.finfo(np.float64).eps)

# The slopes, an R with RᵀR = XᵀX, and the `order` and `mix` of a `Solution`.
_Found = tuple[Array, Array, NDArray[np.intp], Array]


@dataclass(frozen=True, eq=False)
class Solution:
    """The least-squares fit of n rows and d features."""

    weights: Array  # (d + 1,) with the intercept first, or (d,) without one
    rank: int  # of the design matrix, counting its column of ones
    residuals: Array  # (n,)
    mse: float
    means: Array  # (d,), zeros without an intercept
    y_mean: float  # zero without an intercept
    factor: Array  # (k, d), with ‖factor @ s‖² = ‖(features − means) @ s‖² / n for any slopes s
    order: NDArray[np.intp]  # (d,), the k independent ones first: factor[:, order] is triangular
    mix: Array  # (k, d − k), how each of the other centred features is made from those k

    @property
    def slopes(self) -> Array:
        """The weights without the intercept, of shape (d,)."""
        return self.weights[len(self.weights) - len(self.means) :]

    def predict(self, features: Array) -> Array:
        """Predict (m,) values from (m, d) features."""
        # Going out from the mean keeps digits that a huge intercept would cancel.
        return self.y_mean + (features - self.means) @ self.slopes


def solve(features: Array, y: Array, intercept: bool) -> Solution:
    """Find the weights with the least MSE for (n, d) features and (n,) observations.

    Where many weights are equally good, this gives those with the smallest slopes.

    >>> solve(np.array([[0.0], [1.0], [2.0]]), np.array([1.0, 3.0, 5.0]), True).weights.round(6)
    array([1., 2.])
    """
    n, d = features.shape
    X, means, y_mean = features, np.zeros(d), np.zeros(())
    if intercept:
        means = np.einsum("ij->j", X) / n  # much quicker than X.mean(axis=0)
        X = X - means
        y, y_mean = _centre(y.copy())

    found = _by_normal_equations(X, y, means)
    if found is None and intercept:
        # Rounding error in the means could pass for a real difference between columns.
        X, leftover = _centre(np.asfortranarray(X))
        means += leftover
    slopes, R, order, mix = found or _by_qr(X, y, means, features)

    residuals = X @ -slopes
    residuals += y
    return Solution(
        weights=np.concatenate([[y_mean - means @ slopes], slopes]) if intercept else slopes,
        rank=len(R) + int(intercept),
        residuals=residuals,
        mse=float(residuals @ residuals) / n,
        means=means,
        y_mean=float(y_mean),
        factor=R / np.sqrt(n),
        order=order,
        mix=mix,
    )


def scores(y: Array, predictions: Array) -> dict[str, float]:
    """Compute the MSE, RMSE, MAE and R² of (n,) predictions of (n,) observations.

    A constant y has no variance to explain: its R² is 1 if the predictions are right, else 0.

    >>> scores(np.array([0.0, 4.0]), np.array([1.0, 3.0]))
    {'mse': 1.0, 'rmse': 1.0, 'mae': 1.0, 'r2': 0.75}
    """
    errors = y - predictions
    mse = float(np.mean(errors**2))
    variance = float(np.var(y - y[0]))  # the shift makes it exactly 0 for a constant y
    r2 = 1 - mse / variance if variance else float(mse**0.5 <= 1e-12 * abs(y[0]))
    return {"mse": mse, "rmse": mse**0.5, "mae": float(np.mean(np.abs(errors))), "r2": r2}


def _centre(columns: Array) -> tuple[Array, Array]:
    """Subtract each column's mean in place, then the rounding error that this left behind."""
    means = columns.mean(axis=0)
    columns -= means
    leftover = columns.mean(axis=0)
    columns -= leftover
    return columns, means + leftover


def _by_normal_equations(X: Array, y: Array, means: Array) -> _Found | None:
    """Solve XᵀX s = Xᵀy, or give None if that would lose digits."""
    n, d = X.shape
    if not 0 < d <= n:
        return None
    with np.errstate(over="ignore", invalid="ignore"):
        gram = X.T @ X
    lengths = np.sqrt(gram.diagonal())
    # A column that hardly varies about its mean may hold nothing but rounding error.
    if not np.all((lengths > 1e-4 * n**0.5 * np.abs(means) + 1e-100) & (lengths < 1e100)):
        return None

    # Columns of length 1 make the test below independent of the data's units.
    gram = gram / lengths / lengths[:, None]
    eigenvalues = np.linalg.eigvalsh(gram)
    if eigenvalues[0] < 1e-6 * eigenvalues[-1]:
        return None

    slopes = np.linalg.solve(gram, y @ X / lengths) / lengths
    if eigenvalues[0] < 0.01 * eigenvalues[-1]:
        # Fitting the residuals once more wins back the digits that forming XᵀX cost.
        slopes += np.linalg.solve(gram, (y - X @ slopes) @ X / lengths) / lengths
    return slopes, np.linalg.cholesky(gram).T * lengths, np.arange(d), np.zeros((d, 0))


def _by_qr(X: Array, y: Array, means: Array, features: Array) -> _Found:
    """Factor X = QR and solve R s = Qᵀy, keeping one row of R per independent column."""
    n, d = X.shape
    if not X.any():
        return np.zeros(d), np.zeros((0, d)), np.arange(d), np.zeros((0, d))
    from scipy.linalg import cho_solve, norm, qr_multiply, solve_triangular

    # The yardstick is the size of a column's rounding error: storing it cost about √n·mean·EPS,
    # and summing over its rows will cost about √n·length·EPS.
    sizes = n**0.5 * np.hypot(means, [norm(column) for column in X.T])
    sizes[sizes == 0] = 1
    noise = 16 * EPS * d**0.5

    # Pivoting puts the columns that add nothing new last, with only noise on R's diagonal.
    scaled = np.divide(X, sizes, order="F")
    Qty, R, order = qr_multiply(scaled, y, mode="right", pivoting=True, overwrite_a=True)
    rank = int(np.sum(np.abs(R.diagonal()) > noise))
    R, kept, spare = R[:rank], order[:rank], order[rank:]

    slopes = np.zeros(d)
    slopes[kept] = solve_triangular(R[:, :rank], Qty[:rank]) / sizes[kept]

    # Xᵀe should now be 0. What is left of it, measured with extra digits, corrects the slopes.
    e = (y - X @ slopes).astype(np.longdouble)
    Xte = [float((features[:, j].astype(e.dtype) - means[j]) @ e / sizes[j]) for j in kept]
    slopes[kept] += cho_solve((R[:, :rank], False), Xte) / sizes[kept]

    mix = np.zeros((rank, d - rank))
    if 0 < rank < d:
        # Each spare column is a mix of the kept ones: X[:, spare] = X[:, kept] @ mix.
        inverse = solve_triangular(R[:, :rank], np.eye(rank))
        mix = inverse @ R[:, rank:]
        mix[np.abs(mix) < noise * np.linalg.norm(inverse, axis=1, keepdims=True)] = 0
        mix *= sizes[spare] / sizes[kept, None]
        slopes[kept], slopes[spare] = _share_out(slopes[kept], mix)
    return slopes, R[:, np.argsort(order)] * sizes, order.astype(np.intp), mix


def _share_out(slopes: Array, mix: Array) -> tuple[Array, Array]:
    """Find the shortest (kept, spare) with kept + mix @ spare = slopes: the same predictions."""
    from scipy.linalg import qr, solve_triangular

    Q, R = qr(np.vstack([mix.T, np.eye(len(slopes))]), mode="economic")
    spare = Q[: mix.shape[1]] @ solve_triangular(R, slopes, trans="T")
    return slopes - mix @ spare, spare
