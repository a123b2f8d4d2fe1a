"""Take a fit as the truth and sample it 100 times: about 95 of the 95% intervals cover it."""

from typing import Any

import numpy as np

from lindemo import kit, live
from lindemo.kit import colors
from lindemo.maths import coverage
from lindemo.maths.inference import is_exact, known_slopes, noise_sd, t_quantiles

SAMPLES, BATCHES = 100, 10
SIZES = (5, 10, 20, 40, 80, 160, 320, 640)
LEVELS = (0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)


class Samples:
    """The controls, and what they make of the simulated samples. The first of a batch is drawn."""

    def __init__(self, table: kit.Data) -> None:
        self.table, best = table, table.best
        known_slopes(best, table.names)
        self.truth, self.mean = float(best.slopes[0]), float(table.x.mean())
        self.scale = float(table.x.std()) or abs(self.mean)
        measured = table.n > best.rank and not is_exact(best)
        usual = float(f"{noise_sd(best) if measured else table.closeness.spread / 4:.2g}")

        self.n = n = live.Choice("n", SIZES, value=20, label="Rows in each sample, n")
        self.noise = live.Slider(
            "noise", 0, 2 * usual, kit.nice(usual / 50), value=usual, label="Noise SD"
        )
        self.level = live.Choice("level", LEVELS, value=0.95, label="Confidence level")
        self.batch = live.Choice("batch", range(BATCHES), visible=False)

        self.errors = coverage.noise(BATCHES * SAMPLES, SIZES[-1])
        offset = self.mean / self.scale
        fits = [
            coverage.fit_noise(self.errors[:, :size], offset, table.intercept) for size in SIZES
        ]
        heights, tilts, sds = np.array(fits, "f4").swapaxes(0, 1).reshape(3, -1, BATCHES, SAMPLES)
        freedom = np.array(SIZES)[:, None] - best.rank
        t = live.array(t_quantiles((1 + np.array(LEVELS)) / 2, freedom))[n.index][self.level.index]

        # Each of these has shape (BATCHES, SAMPLES).
        self.sd = abs(self.noise)
        self.length = np.sqrt(n * np.mean((table.x - best.means[0]) ** 2))
        misses = self.sd * live.array(tilts)[n.index] / self.scale
        reach = t * self.sd * live.array(sds)[n.index]
        covers = abs(misses) <= reach / self.length

        self.share, at = np.mean(covers), self.batch.index
        self.covers, self.slopes, self._reach = covers[at], self.truth + misses[at], reach[at][0]
        self.lower, self.upper = (self.slopes + side * reach[at] / self.length for side in (-1, 1))
        self.covered, self.width = np.sum(self.covers), np.mean(2 * reach[at] / self.length)
        self._height = best.y_mean + self.sd * live.array(heights[..., 0])[n.index][at]

    def line(self, x: live.Value) -> live.Formula:
        """Predict at x from the first sample."""
        return self._height + self.slopes[0] * (x - self.table.best.means[0])

    def margin(self, x: live.Value, *, new: bool) -> live.Formula:
        """Give how far its interval reaches each way at x: for the mean of y, or a `new` y."""
        away = (x - self.table.best.means[0]) / self.length
        return self._reach * np.sqrt(new + self.table.intercept / self.n + away**2)


def interval_demo(
    data: Any = None, y: Any = None, x: Any = None, *, title: str | None = None
) -> live.Demo:
    """Sample a known line 100 times, and count how many confidence intervals cover its slope.

    The table's fit stands for the truth, and the samples are simulated from it.

    >>> demo = interval_demo()
    >>> demo.level = 0.5
    >>> round(demo.coverage, 1)
    0.5
    """
    table = kit.read(data, y, x, features=1, default=("commute", "minutes", "departure_hour"))
    sim = Samples(table)
    for_mean, for_new = (2 * sim.margin(sim.mean, new=new) for new in (False, True))
    again = live.Button("again", f"Draw {SAMPLES} more", [(sim.batch, (sim.batch + 1) % BATCHES)])
    aim = ("In the long run, ", live.Number(sim.level, ".0%"), " of the intervals cover the truth.")
    status = live.Status(
        (sim.sd == 0, "With no noise, every sample finds the truth."), otherwise=aim
    )
    small: dict[str, Any] = dict(format=".3g", small=True)
    return live.Demo(
        title or f"Confidence intervals for the slope of {table.x_name}",
        [intervals_panel(sim), sample_panel(sim)],
        controls=[sim.level, sim.n, sim.noise, again, status],
        readouts=[
            live.Readout("covered", sim.covered, label="intervals that cover", format=".0f"),
            live.Readout("width", sim.width, label="mean width", format=".3g"),
            live.Readout("mean_band", for_mean, label="band for the mean", **small),
            live.Readout("new_band", for_new, label="band for a new point", **small),
        ],
        notes=[
            *table.problem.notes,
            "Simulated samples, with the table's fit as the truth. Bands are measured mid-plot.",
        ],
        values=dict(
            truth=sim.truth, slopes=sim.slopes, lower=sim.lower, upper=sim.upper, coverage=sim.share
        ),
        wide=True,
        steps=lesson(sim, for_mean, for_new),
    )


def intervals_panel(sim: Samples) -> live.Panel:
    """Stand the intervals side by side, across the true slope."""
    number, ends = np.arange(1.0, SAMPLES + 1), [-1, SAMPLES + 2]
    reach = 7 * float(live.evaluate(sim.sd / sim.length))

    def sticks(among: live.Value, **style: Any) -> kit.Trace:
        return kit.sticks(number, sim.lower, to=np.where(among, sim.upper, np.nan), **style)

    return live.Panel(
        [
            sticks(sim.covers, color=colors.MODEL, name="covers", opacity=0.7),
            sticks(~sim.covers, width=2.5, name="misses", opacity=1),
            kit.rule(ends, sim.truth, color=colors.OPTIMUM, dash="dash", width=2.5),
        ],
        x=dict(title="sample", range=ends, showgrid=False, zeroline=False),
        y=dict(title="slope", range=[sim.truth - reach, sim.truth + reach]),
        name="intervals",
        description=(live.Number(sim.covered, ".0f"), f" of {SAMPLES} intervals cover the truth"),
    )


def sample_panel(sim: Samples) -> live.Panel:
    """Draw the first sample, with its line and both bands, over the truth."""
    table, n, row = sim.table, sim.n, np.arange(SIZES[-1])
    places = np.where(row < n, (row - (n - 1) / 2) / np.sqrt((n**2 - 1) / 12), np.nan)
    x, grid = sim.mean + sim.scale * places, sim.mean + sim.scale * np.linspace(-1.9, 1.9, 31)
    truth, line = table.best.predict(grid[:, None]), sim.line(grid)
    errors = sim.sd * live.array(sim.errors[::SAMPLES])[sim.batch.index]
    y = table.best.y_mean + sim.truth * (x - table.best.means[0]) + errors

    def band(name: str, color: str, new: bool) -> kit.Trace:
        margin = sim.margin(grid, new=new)
        outline = np.append(grid, grid[::-1]), np.append(line - margin, (line + margin)[::-1])
        return kit.curve(*outline, color=color, width=1, fill="toself", fillcolor=color, name=name)

    return live.Panel(
        [
            band("new point", colors.wash(colors.ACCENT, 0.2), True),
            kit.points(x, y, size=np.clip(24 / n**0.35, 3, 8) * np.ones(len(row))),
            band("mean", colors.wash(colors.MODEL, 0.3), False),
            kit.curve(grid, line, width=2, name="its line"),
            kit.curve(grid, truth, color=colors.OPTIMUM, dash="dash", width=2.5, name="truth"),
        ],
        x=dict(title=table.x_name, range=[grid[0], grid[-1]]),
        y=dict(
            title=table.y_name,
            range=kit.padded(truth - 1.7 * sim.noise.high, truth + 1.7 * sim.noise.high),
        ),
        description="One simulated sample, with bands for the mean and for a new point",
    )


def lesson(sim: Samples, for_mean: live.Formula, for_new: live.Formula) -> list[live.Step]:
    """From one interval to a hundred: what keeps them honest, and what makes them narrow."""
    n, noise, covered = sim.n, sim.noise, live.Number(sim.covered, ".0f")
    start = {control.name: control.value for control in (n, noise, sim.level, sim.batch)}

    def first(formula: live.Value) -> str:
        return live.written(float(live.evaluate(formula)), ".3g")

    how_many = live.Question(
        ["All 100", "About 95", "About half"],
        answer=np.argmin(abs(sim.covered - np.array([100, 95, 50]))),
        why=(covered, " do. The 95% is a promise about the method, not about any one interval."),
        show=["intervals", "covered", "again"],
    )
    noisier = live.Question(
        ["Fewer", "As many", "More"],
        answer=1,
        why=(
            "Still ",
            covered,
            ". The slopes stray twice as far, but each interval is twice as wide.",
        ),
        show="width",
        set={"noise": 2 * noise.value},
    )
    narrow = live.Task(
        (sim.width <= live.evaluate(sim.width) / 2) & (sim.level >= 0.95),
        {"n": 4 * n.value, "level": 0.95},
        (
            "✓ Half as wide or less, and ",
            covered,
            " cover. More rows buy precision.",
        ),
    )
    bands = live.Question(
        ["Both", "Only the inner band", "Only the outer band"],
        answer=1,
        why=(
            f"The inner band's width goes from {first(for_mean)} to ",
            live.Number(for_mean, ".3g"),
            f", the outer's from {first(for_new)} to ",
            live.Number(for_new, ".3g"),
            ". More rows pin down the line, but a new point has noise of its own.",
        ),
        show=[n, "mean_band", "new_band"],
        set={"n": SIZES[-1]},
    )
    return [
        live.Step(
            f"Suppose that the dashed line is the truth, with a slope of {first(sim.truth)}. "
            f"We see only a simulated sample: {n.value} points with noise added.",
            name="truth",
        ),
        live.Step(
            f"This sample's line has a slope of {first(sim.slopes[0])}. Its 95% confidence "
            f"interval, the range of plausible slopes, is "
            f"{first(sim.lower[0])} to {first(sim.upper[0])}.",
            name="one interval",
            show="its line",
        ),
        live.Step(
            f"We draw {SAMPLES} samples, and each makes its own interval. "
            "How many will cover the true slope?",
            name="coverage",
            ask=how_many,
        ),
        live.Step(
            "Now double the noise. How many intervals will cover?", name="noise", ask=noisier
        ),
        live.Step(
            f"The noise is back as it was. Halve the intervals' width from {first(sim.width)}, "
            "with a level of at least 0.95.",
            name="narrow",
            set=start,
            hide="again",
            show=sim.level,
            point=n,
            task=narrow,
        ),
        live.Step(
            f"The inner band is for the mean of {sim.table.y_name}, and the outer for one new "
            f"point. With {SIZES[-1]} rows, which will shrink to a sliver?",
            name="bands",
            set=start,
            hide=[n, sim.level, "intervals", "covered", "width"],
            show=["mean", "new point"],
            ask=bands,
        ),
    ]
