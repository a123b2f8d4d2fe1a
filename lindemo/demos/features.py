"""Add features made from the columns: the model bends, and stays linear in its weights."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from lindemo import live
from lindemo.demos.shared.curved_view import CurvedView
from lindemo.demos.shared.defaults import or_default
from lindemo.demos.shared.rounding import denoised, noise_in
from lindemo.demos.shared.terms import MAX_TERMS, Terms
from lindemo.inputs import read_problem
from lindemo.kit import colors, marks
from lindemo.kit.sample import drawn_rows, sample_notes
from lindemo.live.ranges import padded
from lindemo.maths.subsets import condense, fit_subset

DRAWN = 1000
BLOCK = 4096
#: Past this many weights in all, a table of every fit is too slow to make and too large to send.
MAX_TABULATED = 25_000


def features_demo(
    data: Any = None,
    y: Any = None,
    x: Any = None,
    *,
    features: Mapping[str, Callable[..., Any]] | None = None,
) -> live.Demo:
    """Toggle squares, logs, sines, cosines, interactions and one-hot columns in a linear model.

    `features` adds toggles of your own: functions from a table of the x columns to (n,) numbers.

    >>> demo = features_demo()
    >>> round(demo.mse, 3)
    3.776
    >>> demo.set(cos_X0=True, sin_X1=True, X0_times_X1=True)
    >>> round(demo.mse, 3)
    0.038
    """
    problem = read_problem(*or_default(data, y, x, ("synthetic", "Y", None)))
    terms = Terms(problem, {} if features is None else features)
    level, noise = np.median(problem.y), noise_in(problem.y)
    blocks = (slice(start, start + BLOCK) for start in range(0, problem.n, BLOCK))
    R = condense(
        np.column_stack([terms.design(terms.columns[rows]), problem.y[rows] - level])
        for rows in blocks
    )

    def fit(*on: bool) -> tuple[Any, Any, int]:
        weights, squared_error, rank = fit_subset(R, np.repeat([True, *on], terms.widths))
        weights[0] += level
        return weights, denoised(squared_error / problem.n, noise**2), rank

    toggles = [live.Toggle(term.name, label=term.label) for term in terms.optional]
    small = len(toggles) <= MAX_TERMS and 2 ** len(toggles) * sum(terms.widths) <= MAX_TABULATED
    weights, mse, rank = (live.tabulate if small else live.in_kernel)(fit, *toggles)
    count = live.array([1, *toggles]) @ terms.widths
    plain = fit(*[False] * len(toggles))

    rows = drawn_rows(problem.n, DRAWN)
    design = terms.design(terms.columns[rows])
    predicted = design @ weights
    view = CurvedView(terms, rows, weights, predicted)
    reach = 1.1 * denoised(np.max(abs(view.y - design @ plain[0])), noise) or np.ptp(
        view.up["range"]
    )
    redundant = "Some of these features are mixes of the others, and add nothing."
    return live.Demo(
        f"Features for a model of {problem.y_name}",
        [view.panel, _residual_panels(view, predicted, reach)],
        controls=[live.Row(*toggles)] if toggles else [],
        readouts=[
            live.Readout("mse", mse, label="MSE"),
            live.Readout("plain_mse", plain[1], label="with nothing added"),
            live.Readout("n_weights", count, label="weights", format=".0f"),
        ],
        notes=[
            "Tick a feature to add it. On the rows that are fitted, none can raise the MSE.",
            *problem.notes,
            *sample_notes(problem.n, DRAWN),
            *view.notes,
            live.Pick(rank < count, ["", redundant]),
        ],
        wide=True,
    )


def _residual_panels(view: CurvedView, predicted: Any, reach: float) -> list[live.Panel]:
    """Plot the residuals against each of one or two columns, or else against the predictions."""
    sources, table = view.problem.encoding.sources, view.terms.table(view.features)
    against: list[tuple[Any, dict[str, Any]]] = []
    for source in sources if len(sources) <= 2 else ():
        at, axis = table[source.label].to_numpy(), dict[str, Any]()
        if source.levels:
            # Spreading each level sideways keeps its points from hiding each other.
            jitter = np.random.default_rng(0).uniform(-0.2, 0.2, len(at))
            at = np.array([source.levels.index(level) for level in at]) + jitter
            ticks = dict(tickvals=list(range(len(source.levels))), ticktext=source.levels)
            axis = (
                dict(ticks, showgrid=False)
                if len(source.levels) <= 12
                else dict(showticklabels=False)
            )
        against.append((at, dict(axis, title=source.name, range=padded(at))))
    otherwise = predicted, {**view.up, "title": f"predicted {view.problem.y_name}"}
    return [
        live.Panel(
            [
                marks.curve(axis["range"], [0, 0], color=colors.GUIDE, width=1.5),
                marks.points(
                    at, view.y - predicted, color=colors.RESIDUAL, size=3 if len(table) > 100 else 6
                ),
            ],
            x=dict(axis, zeroline=False),
            y=dict(title="residual", range=[-reach, reach]),
            description=f"The residuals against {axis['title']}",
        )
        for at, axis in against or [otherwise]
    ]
