"""One run of gradient descent: the controls that set it up, and the path that they lead to."""

import numpy as np

from lindemo import kit, live
from lindemo.maths.descent import BLOWN_UP, Descent, batch_gradients

#: Every step to 100, then ten stops for each power of ten.
_ROUND = np.array([12, 16, 20, 24, 30, 40, 50, 60, 80, 100])
STOPS = np.concatenate([np.arange(101), *(_ROUND * 10**power for power in range(1, 5))])
BATCH_SIZES = 32, 8, 1
#: Mini-batch steps have no closed form, so the page takes them all in every frame.
BATCH_STEPS = 500
_BLOCK = 20  # It divides BATCH_STEPS.
#: The step size that standardised features begin with: under the limit for two of them.
STANDARD_RATE = 0.3


class Run:
    """The `path` of weights at each of the `STOPS`, and the `model` at the chosen step.

    `raw` and `scaled` are the two descents, and `descent` is whichever is ticked.
    """

    def __init__(self, table: kit.Data) -> None:
        self.table, best = table, table.best
        # From zero, as is usual, unless the data would shrink to a streak beside that model.
        zeros = np.zeros_like(best.weights) if abs(best.y_mean) < 10 * table.y.std() else None
        self.start = kit.Weights(table, zeros, pivot="never", gauges=False)
        self.raw, self.scaled = Descent.of(best), Descent.of(best, standardize=True)

        self.standardize = live.Toggle("standardize", label="Standardise x")
        self.descent = descent = self.raw.unless(self.standardize, self.scaled)
        self.rate = self._rate_slider()
        self.step = live.Choice("step", STOPS, value=12, label="Step")
        # A batch of one would put its row in the page, so it is offered only if all are drawn.
        least = 1 if len(table.drawn) == table.n else 2
        self.sizes = [size for size in BATCH_SIZES if least <= size < table.n]
        self.batch = live.Choice("batch", ["all", *self.sizes], label="Rows per step")

        self.batched = self.batch != "all"
        self.path = descent.path(self.start.w, self.rate, STOPS)
        self.last = descent.last_step(self.rate)
        if self.sizes:
            self._offer_batches()
        self.excess = descent.excess(self.path)
        self.model = kit.Model(table, self.path[self.step.index])
        self.needed = descent.steps_needed(self.start.w, self.rate, table.closeness.allowance)
        self.diverging = np.where(
            self.batched,
            self.model.excess > 100 * np.maximum(self.excess[0], best.mse + table.noise**2),
            self.rate > descent.limit,
        )

    def play_button(self) -> live.Button:
        """Offer to play the steps from the first, until the run has come to rest."""
        enough = np.where(self.batched, BATCH_STEPS, np.clip(3 * self.needed, 100, STOPS[-1]))
        end = np.where(self.rate < self.descent.limit, enough, 100)
        return live.Button("play", "Play", [(self.step, end)], start=[(self.step, 0)], seconds=6)

    def progress(self) -> live.Panel:
        """Trace the MSE over the whole run, with as much room for each power of ten."""
        even = np.flatnonzero((STOPS <= 6) | np.isin(STOPS, [8, 10, *_ROUND]) | (STOPS > 100))
        excess = np.where(STOPS[even] <= self.last, self.excess[even], np.nan)
        here = np.arange(len(even)) == np.argmin(abs(STOPS[even] - self.step))
        return kit.progress(excess / self.table.closeness.allowance, here, "MSE by log of step")

    def _rate_slider(self) -> live.Slider:
        """Start just short of diverging, and keep to sizes that suit the bowl on show."""
        limit, first = self.raw.limit, float(f"{0.94 * self.raw.limit:.2g}")
        rate = live.Slider("rate", limit / 100, 3 * limit, value=first, label="Step size", log=True)
        rate.track = self.descent.limit / 100, 3 * self.descent.limit
        rate.detent = np.where(self.standardize, self.scaled.quickest, first)
        self.standardize.on_change = lambda on: [(rate, np.where(on, STANDARD_RATE, first))]
        return rate

    def _offer_batches(self) -> None:
        """Take the steps one by one, measured from the best weights in standard units."""
        best, scaled, count = self.table.best, self.scaled, len(self.start.sliders)
        features = (self.table.X - best.means) @ scaled.back[1:, 1:]
        design = np.column_stack([np.ones(self.table.n), features])
        sums = [batch_gradients(design, best.residuals, size, BATCH_STEPS) for size in self.sizes]
        lengths = np.array([1, *map(len, sums)])
        firsts = np.array([0, 0, *np.cumsum(lengths[1:-1])])
        first, length = (live.array(each)[self.batch.index] for each in (firsts, lengths))
        gradients = live.array(np.concatenate(sums))[first + np.arange(BATCH_STEPS) % length]

        # A step on the raw features is a skewed one in standard units.
        skew = np.where(self.standardize, np.eye(count), scaled.forth @ scaled.forth.T)
        # With a 1 after the weights, each whole step is one matrix.
        moves = np.eye(count + 1) - (self.rate * np.eye(count + 1, count) @ skew) @ gradients
        miss = np.hstack([scaled.forth @ (self.start.w - best.weights), 1])
        misses = in_turn(moves, miss)[:, :count]

        sizes = np.sum(abs(misses), axis=1)
        sound = sizes < BLOWN_UP * (sizes[0] + self.table.closeness.spread)
        last = np.argmin(np.hstack([sound[1:], 0]))
        path = best.weights + misses[np.minimum(STOPS, last)] @ scaled.back.T
        self.path = np.where(self.batched, path, self.path)
        self.last = np.where(self.batched, last, self.last)


def in_turn(moves: live.Formula, start: live.Value) -> live.Formula:
    """Apply (m, k, k) matrices to a (k,) start one after another, and return all m + 1 states.

    A loop's cost is in its turns, so the matrices of all the blocks are multiplied side by side.
    """
    k = moves.shape[-1]
    blocks = moves.reshape(-1, _BLOCK, k, k).transpose(1, 0, 2, 3)
    count = blocks.shape[1]
    products = live.iterate(lambda p, i: blocks[i] @ p, np.tile(np.eye(k), (count, 1, 1)), _BLOCK)
    whole = products[-1]
    starts = live.iterate(lambda state, i: whole[i] @ state, start, count)
    states = products[:-1].transpose(1, 0, 2, 3) @ starts[:-1, None, :, None]
    return live.array(np.vstack([states.reshape(-1, k), starts[-1:]]))
