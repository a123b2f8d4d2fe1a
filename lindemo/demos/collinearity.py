"""Correlated features make the bowl a valley, along which weights change and the fit does not."""

from dataclasses import replace
from typing import Any

import numpy as np

from lindemo import live, notation
from lindemo.demos.shared.contours import axes, bottom, contours, spot
from lindemo.demos.shared.defaults import or_default
from lindemo.demos.shared.rounding import denoised, noise_in
from lindemo.demos.shared.scales import spread_of
from lindemo.inputs import Problem, read_problem
from lindemo.kit import colors, marks
from lindemo.kit.sample import drawn_rows, sample_notes
from lindemo.live.ranges import nice, padded
from lindemo.maths import ols
from lindemo.maths.bowl import Bowl
from lindemo.maths.collinearity import mixing, own_part, standardized

DRAWN = 500


def collinearity_demo(data: Any = None, y: Any = None, x: Any = None) -> live.Demo:
    """Show the MSE's contours for two standardised features as their correlation changes.

    The second feature and y are rebuilt to keep the best weights and the residuals as they are.

    >>> demo = collinearity_demo()
    >>> demo.set(correlation=1, along=3)
    >>> demo.prediction_change, round(demo.mse, 3), round(demo.best_mse, 3)
    (0.0, 3.776, 3.776)
    """
    problem = _read_pair(*or_default(data, y, x, ("synthetic", "Y", None)))
    features = standardized(problem.features)
    best = ols.solve(features, problem.y, True)
    first, second = features.T
    measured = float(np.clip(np.mean(first * second), -1, 1))
    sign = -1 if measured < -0.2 else 1
    size = nice(2 * max(spread_of(problem.y, best), *abs(best.slopes)))

    low, high = sorted([-0.2 * sign, sign])
    correlation = live.Slider("correlation", low, high, 0.005, value=measured, label="Correlation")
    along = live.Slider("along", -size, size, value=size / 2, label="Along the valley")
    across = live.Slider("across", -size, size, value=0, label="Across it")

    # Along the valley, one weight takes over what the other gives up.
    ways = np.array([[1, -sign], [sign, 1]])
    shift = np.hstack([along, across]) @ ways
    slopes = best.slopes + shift
    root = mixing(np.clip(correlation, -1, 1))
    change = np.linalg.norm(root @ shift)
    floor = float(denoised(best.mse, noise_in(problem.y) ** 2))

    rows = drawn_rows(problem.n, DRAWN)
    parts = np.column_stack([first, own_part(first, second, best.residuals)])[rows]
    drawn = parts @ root
    yours, theirs = best.y_mean + drawn @ slopes, best.y_mean + drawn @ best.slopes

    def moved(u: Any, v: Any) -> list[tuple[live.Slider, Any]]:
        return list(zip([along, across], ways @ (np.hstack([u, v]) - best.slopes) / 2, strict=True))

    bowl, window = (
        Bowl.of(root, best.slopes, floor),
        best.slopes[:, None] + [-1.1 * size, 1.1 * size],
    )
    names = [f"{notation.current().weight(j + 1)} {name}" for j, name in enumerate(problem.names)]
    # No mix of the two parts takes a point further out than their hypotenuse.
    spread = padded(np.outer([-1, 1], np.hypot(*parts.T)))
    heights = padded(problem.y[rows], best.y_mean + np.array([-2, 2]) * size)
    panels = [
        live.Panel(
            [marks.points(first[rows], drawn[:, 1])],
            **axes(problem.names, [spread, spread]),
            title="Features, standardised",
            description="The second feature against the first",
        ),
        live.Panel(
            [
                *contours(bowl, window, size * np.linspace(0.15, 1.65, 6)),
                *bottom(bowl, window),
                spot(*slopes),
            ],
            **axes(names, window),
            title="MSE: drag the dot",
            gesture=live.Drag(slopes[0], slopes[1], moved),
            description="Contours of the MSE over the two slopes, with yours as a dot to drag",
            weight=1.3,
        ),
        live.Panel(
            [
                marks.points(theirs, yours, color=colors.MODEL, opacity=0.6),
                marks.curve(
                    live.array(heights), heights, color=colors.OPTIMUM, width=2, dash="dash"
                ),
            ],
            **axes(["with the best weights", "with yours"], [heights, heights]),
            title="Predictions",
            description="Your predictions against those of the best weights",
        ),
    ]

    verdicts = [
        f"Move the correlation towards {'−' * (sign < 0)}1, and watch the bowl become a valley.",
        "Slide along the valley: the weights change a lot, and the predictions little.",
        "The columns are dependent: every point on the dashed line makes the same predictions.",
    ]
    stage = 1.0 * (sign * correlation >= 0.9) + (sign * correlation >= 1)
    rebuilt = (
        f"The data's own correlation is {live.Number(measured, '.3f').show(measured)}. At any "
        f"other, {problem.names[1]} and {problem.y_name} are rebuilt with the same best weights "
        "and residuals."
    )

    return live.Demo(
        f"Correlated features for {problem.y_name}",
        panels,
        controls=[
            correlation,
            along,
            across,
            live.Line(live.Pick(stage, verdicts), style="status"),
        ],
        readouts=[
            *(
                live.Readout(f"w{j + 1}", denoised(slopes[j], 1e-12 * size), label=name)
                for j, name in enumerate(names)
            ),
            live.Readout("prediction_change", change, label="predictions moved (RMS)"),
            live.Readout("mse", floor + change**2, label="MSE"),
            live.Readout("best_mse", floor, label="best possible"),
        ],
        notes=[rebuilt, *problem.notes, *sample_notes(problem.n, DRAWN)],
        values={"weights": np.hstack([best.y_mean, slopes])},
        wide=True,
    )


def _read_pair(data: Any, y: Any, x: Any) -> Problem:
    """Read two features that vary; with no `x`, the two columns of numbers that are most alike."""
    problem = read_problem(data, y, x)
    if problem.n < 4:
        raise ValueError(f"This demo needs at least 4 complete rows, but data has {problem.n}.")
    varies = np.ptp(problem.features, axis=0) > 0
    if len(varies) == 2 and varies.all():
        return problem
    places = {s.label: problem.encoding.groups[s.name] for s in problem.encoding.sources}
    labels = [
        s.label for s in problem.encoding.sources if not s.levels and varies[places[s.label][0]]
    ]
    if x is not None or len(labels) < 2:
        constant = [name for name, ok in zip(problem.names, varies, strict=True) if not ok]
        fixed = f", and {constant[0]!r} is constant" if constant else ""
        example = f", such as x={labels[:2]!r}" if len(labels) > 1 else " with x=[...]"
        raise ValueError(
            f"This demo needs exactly two features that vary, but x makes {len(varies)}{fixed}. "
            f"Name two columns of numbers{example}."
        )
    columns = standardized(problem.features[:, [places[label][0] for label in labels]])
    firsts, seconds = np.triu_indices(len(labels), 1)
    k = np.argmax(abs(columns.T @ columns)[firsts, seconds])
    # Reading again keeps the rows whose only gaps are in columns that are not used.
    problem = read_problem(data, y, [labels[firsts[k]], labels[seconds[k]]])
    note = f"Using {' and '.join(problem.names)}, the most correlated pair; x= picks another."
    return replace(problem, notes=(*problem.notes, note))
