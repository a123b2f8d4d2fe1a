"""A table's bootstrap samples, fitted once in Python, as formulas of the demo's controls."""

from collections.abc import Iterable
from numbers import Integral

import numpy as np

from lindemo import kit, live
from lindemo.maths import bootstrap
from lindemo.maths.inference import known_slopes

DRAWS = 200
SIZES = (10, 15, 20, 30, 40, 80, 160, 320, 640)
MAX_SIZE = 10_000
MAX_FEATURES = 100
#: Each slope on offer sends a number for every sample of every size.
MAX_OFFERED = 8


def offered_sizes(asked: Iterable[int] | None, table: kit.Data) -> list[int]:
    """Check the sample sizes asked for, or choose some up to the table's length."""
    if asked is None:
        enough = [size for size in SIZES if 2 * len(table.names) < size < table.n]
        return enough + [table.n] * (table.n <= MAX_SIZE)
    sizes = list(asked) if isinstance(asked, Iterable) else [asked]
    allowed = all(isinstance(size, Integral) and 2 <= int(size) <= MAX_SIZE for size in sizes)
    if not (allowed and 1 <= len(sizes) <= 20):
        raise ValueError(
            f"sizes must list 1 to 20 whole numbers from 2 to {MAX_SIZE:,}, such as "
            f"sizes=[10, 40, 160], not {asked!r}."
        )
    return sorted(set(map(int, sizes)))


class Draws:
    """The controls `draws`, `n` and `weight`, and the fits that they pick out.

    `slope` is the chosen weight in the whole table. `slopes` is that weight in each sample, and
    `heights` each sample's prediction at the table's means: both (DRAWS,), NaN until drawn.
    """

    def __init__(self, table: kit.Data, sizes: Iterable[int] | None) -> None:
        if len(table.names) > MAX_FEATURES:
            raise ValueError(
                f"x makes {len(table.names):,} features, and sampling_demo can refit at most "
                f"{MAX_FEATURES}. Name fewer columns in x."
            )
        best, known = table.best, known_slopes(table.best, table.names)
        spans = np.linalg.norm(best.factor, axis=0)
        largest = np.argsort(-abs(best.slopes * spans)[known], kind="stable")
        self.table, self.offered = table, np.sort(known[largest[:MAX_OFFERED]])
        self.sizes = offered_sizes(sizes, table)
        self.rows = bootstrap.draw_rows(table.n, self.sizes[-1], DRAWS)
        self.notes = [
            len(known) < len(spans) and "Slopes that the table cannot settle are not on offer.",
            len(known) > MAX_OFFERED and f"The {MAX_OFFERED} slopes that matter most are on offer.",
        ]

        names = [table.names[j] for j in self.offered]
        start = min(self.sizes, key=lambda size: abs(size - table.n))
        self.weight = live.Choice("weight", names, label="Slope of", visible=len(names) > 1)
        self.draws = live.Choice("draws", range(1, DRAWS + 1), value=30, label="Samples drawn")
        self.n = live.Choice("n", self.sizes, value=start, label="Rows in each sample, n")

        # Differences from the whole fit, in y's spread, lose nothing on show as 32-bit floats.
        unit, j, size = table.closeness.spread, self.weight.index, self.n.index
        tilts, lifts = bootstrap.refits(best, table.X, self.rows, self.sizes)
        tilts = (tilts * spans / unit)[..., self.offered].transpose(2, 0, 1)
        made = np.where(np.arange(DRAWS) < self.draws, 1, np.nan)
        self.slope, self.unit = self.chosen(best.slopes), unit / self.chosen(spans)
        self.noise = table.noise / spans[self.offered].max()
        self.all_slopes = self.slope + self.unit * live.array(tilts.astype("f4"))[j][size]
        self.slopes = self.all_slopes * made
        self.heights = best.y_mean + unit * live.array((lifts / unit).astype("f4"))[size] * made
        self.spread = live.array(bootstrap.slope_spreads(best, table.X, self.offered))[j]

        self.counted = ~np.isnan(self.slopes)
        self.count = np.sum(self.counted)
        squares = np.nansum((self.slopes - np.nanmean(self.slopes)) ** 2)
        self.sd = np.sqrt(squares / np.maximum(self.count - 1, 1))
        self.middle = bootstrap.quantiles(self.slopes, self.counted, [0.025, 0.975])

    def chosen(self, each: np.ndarray) -> live.Formula:
        """Pick the chosen weight's entry from an array that has one for each feature."""
        return live.array(each[self.offered])[self.weight.index]

    def number(self, slope: live.Value) -> live.Number:
        """Write a slope, or a difference of slopes."""
        return live.Number(slope, ".3g", noise=self.noise)
