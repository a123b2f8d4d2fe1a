"""Write synthetic.csv and the simulated commute.csv: `python data/generate.py`.

numpy promises that RandomState's streams never change, so neither do the files.
"""

from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Array = NDArray[np.float64]

# The commutes are made to have these means and covariances (÷ n).
N = 65
DAY_SUM, DAY_SQUARES = 1033, 21795  # mean 15.89231, variance 82.74225
HOUR_MEAN, HOUR_VARIANCE, HOUR_WITH_DAY = 8.46026, 1.05166, 0.68239
MINUTES_MEAN, MINUTES_VARIANCE = 73.18462, 167.53515
MINUTES_WITH_HOUR, MINUTES_WITH_DAY = -8.60984, -0.96473
SLOWER_THAN_MONDAY = {"Mon": 0, "Tue": 12, "Wed": 3, "Thu": 6, "Fri": -2}


def synthetic() -> pd.DataFrame:
    """Sample a wavy, twisted surface at 500 points."""
    random = np.random.RandomState(42)
    x0, x1 = (random.rand(500, 2) * 10 - 5).T
    y = np.cos(x0) + np.sin(x1) + x0 / 4 - x1 / 2 + x0 * x1 / 5 + 5 + 0.2 * random.randn(500)
    return pd.DataFrame({"X0": x0, "X1": x1, "Y": y})


def commute(seed: int = 28) -> pd.DataFrame:
    """Simulate 65 morning commutes."""
    random = np.random.RandomState(seed)
    dates = _dates(random)
    day = dates.day.to_numpy(dtype=float)
    weekday = dates.strftime("%a")

    hour = _with_moments(
        random.beta(4, 4, N), day[:, None], HOUR_MEAN, HOUR_VARIANCE, [HOUR_WITH_DAY]
    ).round(4)
    delays = weekday.map(SLOWER_THAN_MONDAY).to_numpy() + random.gamma(2, 6, N)
    minutes = _with_moments(
        delays,
        np.column_stack([hour, day]),
        MINUTES_MEAN,
        MINUTES_VARIANCE,
        [MINUTES_WITH_HOUR, MINUTES_WITH_DAY],
    ).round(4)
    return pd.DataFrame(
        {
            "date": dates,
            "day": weekday,
            "day_of_month": dates.day,
            "departure_hour": hour,
            "minutes": minutes,
        }
    )


def _dates(random: np.random.RandomState) -> pd.DatetimeIndex:
    """Swap working days in and out until the days of the month have the wanted moments."""
    dates = pd.bdate_range("2025-01-06", "2025-06-27")
    days = dates.day.to_numpy(dtype=int)

    def miss(order: NDArray[np.int64]) -> int:
        chosen = days[order[:N]]
        return 30 * abs(chosen.sum() - DAY_SUM) + abs(chosen @ chosen - DAY_SQUARES)

    order = random.permutation(len(dates))
    while miss(order):
        swapped = order.copy()
        pair = [random.randint(N), random.randint(N, len(dates))]
        swapped[pair] = order[pair[::-1]]
        if miss(swapped) < miss(order) + random.exponential(60):
            order = swapped
    return dates[np.sort(order[:N])]


def _with_moments(
    draw: Array, others: Array, mean: float, variance: float, covariances: list[float]
) -> Array:
    """Give a random draw an exact mean, variance and covariance with each of the other columns."""
    others, draw = others - others.mean(axis=0), draw - draw.mean()
    explained = others @ np.linalg.solve(others.T @ others / N, covariances)
    free = draw - others @ np.linalg.lstsq(others, draw)[0]
    return mean + explained + free * np.sqrt((variance - explained.var()) / free.var())


if __name__ == "__main__":
    for table in (synthetic, commute):
        table().to_csv(Path(__file__).with_name(f"{table.__name__}.csv"), index=False)
