"""Draw the rows again and again: each sample has its own line, and larger samples agree more."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any

import numpy as np

from lindemo import live, notation
from lindemo.demos.shared.defaults import or_default
from lindemo.demos.shared.one_feature import read_one_feature
from lindemo.demos.shared.rounding import denoised, noise_in
from lindemo.kit import colors, marks
from lindemo.kit.paths import paths
from lindemo.kit.sample import drawn_rows, sample_notes
from lindemo.live.ranges import padded
from lindemo.maths.bootstrap import draw_rows, fit_draws, slope_spread
from lindemo.maths.lines import least_squares

DRAWS = 200
BINS = 41
SIZES = (10, 15, 20, 30, 40, 80, 160, 320, 640)
MAX_SIZE = 10_000
#: The rows of a larger draw are not marked: they would be most of what is sent to the page.
MAX_MARKED = 80
DRAWN = 1000


def sampling_demo(
    data: Any = None, y: Any = None, x: Any = None, *, sizes: Iterable[int] | None = None
) -> live.Demo:
    """Fit a line to each of up to 200 bootstrap samples of n rows, and gather their slopes.

    `sizes` lists the values of n on offer; by default they go from 10 up to the table's length.

    >>> demo = sampling_demo()
    >>> demo.set(draws=200, n=40)
    >>> round(demo.slope, 1), round(demo.slope_sd, 1)
    (-8.2, 1.3)
    """
    default = ("commute", "minutes", "departure_hour")
    problem = read_one_feature(*or_default(data, y, x, default))
    xs, ys, x_name = problem.features[:, 0], problem.y, problem.names[0]
    if np.ptp(xs) == 0:
        raise ValueError(f"A slope needs two different values of {x_name!r}, and it has only one.")
    sizes = _sizes(sizes, problem.n)
    samples = draw_rows(problem.n, max(sizes), DRAWS)
    whole, ends = least_squares(xs, ys), np.array(padded(xs))
    noise = noise_in(ys) / xs.std()
    spread = denoised(slope_spread(xs, ys), noise)

    def lines(size: int) -> tuple[Any, Any]:
        fitted = fit_draws(xs, ys, samples[:size])
        return fitted.slope, fitted(ends[:, None]).T

    draws = live.Choice("draws", range(1, DRAWS + 1), value=5, label="Samples drawn")
    start = max((size for size in sizes if size <= MAX_MARKED), default=sizes[0])
    n = live.Choice("n", sizes, value=start, label="Rows in each sample, n")
    slopes, heights = live.tabulate(lines, n)
    made = np.arange(DRAWS) < draws
    counted = made & np.isfinite(slopes)
    count = np.sum(counted)
    mean = np.sum(np.where(counted, slopes, 0)) / np.maximum(count, 1)
    sd = np.sqrt(np.sum(np.where(counted, slopes - mean, 0) ** 2) / np.maximum(count - 1, 1))

    marked, places = np.unique(samples[:start][:MAX_MARKED], return_inverse=True)
    latest: Any = live.array(places.reshape(-1, DRAWS).T)[draws.index]
    latest = np.where((np.arange(len(latest)) < n) & (n <= MAX_MARKED), latest, np.nan)
    repeats = np.sum(latest[:, None] == latest, axis=1)
    at = (live.array(values[marked])[latest] for values in (xs, ys))
    shown = drawn_rows(problem.n, DRAWN)
    faint = paths(ends, np.where(made[:, None], heights, np.nan))
    fit_panel = live.Panel(
        [
            marks.points(xs[shown], ys[shown], name="data"),
            marks.curve(*faint, width=1, opacity=0.25),
            marks.points(*at, color=colors.ACCENT, size=8 * np.sqrt(repeats), name="latest sample"),
            marks.curve(ends, heights[draws.index], color=colors.ACCENT, name="its line"),
            # As a formula, this line is drawn with the moving marks, and so on top of them.
            marks.curve(live.array(ends), whole(ends), color=colors.OPTIMUM, dash="dash")
            | {"name": "all rows"},
        ],
        x=dict(title=x_name, range=list(ends)),
        y=dict(title=problem.y_name, range=padded(ys, margin=0.12)),
        weight=1.3,
        description=f"{problem.y_name} against {x_name}, with a faint line for each sample",
    )

    reach = 3 * spread / np.sqrt(sizes[0]) or abs(whole.slope) or 1.0
    flat = live.Number(draws - count, ".0f")
    lost = live.Text(flat, " of the samples had a single value of x, and so no slope.")
    symbol = notation.current().weight(1)
    return live.Demo(
        f"How much the slope of {problem.y_name} depends on the sample",
        [fit_panel, _histogram(slopes, counted, draws, float(whole.slope), reach, symbol)],
        controls=[
            draws,
            n,
            live.Button("draw", "Draw one", [(draws, draws + 1)]),
            live.Button("play", f"Draw {DRAWS}", [(draws, DRAWS)], start=[(draws, 1)], seconds=5),
        ],
        readouts=[
            live.Readout("slope", denoised(whole.slope, noise), label=f"{symbol} of all rows"),
            live.Readout("slope_sd", denoised(sd, noise), label="SD of the slopes", format=".3g"),
            live.Readout(
                "theory_sd", spread / np.sqrt(n), label="theory for large n, ∝ 1/√n", format=".3g"
            ),
        ],
        notes=[
            *problem.notes,
            *sample_notes(problem.n, DRAWN),
            "Rows are drawn with replacement; a larger dot was drawn more than once.",
            *[f"Samples of over {MAX_MARKED} rows get no dots."] * (sizes[-1] > MAX_MARKED),
            live.Pick(count < draws, ["", lost]),
        ],
        values={"slopes": np.where(made, slopes, np.nan)},
        wide=True,
    )


def _sizes(asked: Any, rows: int) -> list[int]:
    if asked is None:
        return [size for size in SIZES if size < rows] + [rows] * (rows <= MAX_SIZE)
    sizes = list(asked) if isinstance(asked, Iterable) else [asked]
    allowed = all(isinstance(size, Integral) and 2 <= int(size) <= MAX_SIZE for size in sizes)
    if not (allowed and 1 <= len(sizes) <= 20):
        raise ValueError(
            f"sizes must list 1 to 20 whole numbers from 2 to {MAX_SIZE:,}, such as "
            f"sizes=[10, 40, 160], not {asked!r}."
        )
    return sorted(set(map(int, sizes)))


def _histogram(
    slopes: Any, counted: Any, draws: Any, middle: float, reach: float, symbol: str
) -> live.Panel:
    """Count the slopes into fixed bins, scaled so that all the draws just fill the plot."""
    centres, width = np.linspace(middle - reach, middle + reach, BINS, retstep=True)
    place = np.rint((slopes - centres[0]) / width)
    inside = place[:, None] == np.arange(BINS)
    tallest = np.maximum(np.max(np.sum(inside, axis=0)), 1)
    counts = (1.0 * counted) @ inside
    beyond = np.sum(counted) - np.sum(counts)
    top = np.take(counts, np.where(place < 0, np.nan, place)[draws.index][None])
    bars = dict(type="bar", x=centres, y=counts / tallest, width=0.9 * width, name="slopes")
    remark = live.Pick(beyond > 0, ["", live.Text(live.Number(beyond, ".0f"), " off the scale")])
    return live.Panel(
        [
            {**bars, "marker": {"color": colors.MODEL}},
            marks.curve(
                live.array([middle] * 2), [0, 2], color=colors.OPTIMUM, dash="dash", width=2
            ),
            marks.points(slopes[draws.index][None], top / tallest, color=colors.ACCENT, size=10)
            | {"name": "latest"},
            dict(x=centres[-1:], y=[1.05], mode="text", text=remark, textposition="middle left"),
        ],
        x=dict(title=f"slope, {symbol}", range=padded(centres, margin=0.02)),
        y=dict(title="samples", range=[0, 1.1], showticklabels=False, showgrid=False),
        description="A histogram of the samples' slopes",
    )
