"""One weight vector in three spaces: the best h is the shadow of y on the span of X's columns."""

from typing import Any, cast

import numpy as np

from lindemo import kit, live
from lindemo.demos.projection.span_view import SpanView, camera
from lindemo.kit import colors
from lindemo.maths.bowl import design_factor
from lindemo.maths.column_space import angle_to_span

#: Three rows, so that y really is an arrow in three dimensions. The best weights are 3 and 2.
EXAMPLE = {"x": [-1, 0, 2], "y": [3, 0, 8]}
#: The right-angle mark fades in over this many degrees.
NEARLY = 3


def projection_demo(
    data: Any = None,
    y: Any = None,
    x: Any = None,
    intercept: bool = True,
    *,
    title: str | None = None,
    reveal: bool = True,
) -> kit.WeightsDemo:
    """See the best predictions as the shadow of y, with the errors at a right angle to them.

    `reveal=False` leaves out the button, marks and lesson that go to the best weights.

    >>> demo = projection_demo()
    >>> demo.reveal()
    >>> demo.weights.round(6).tolist(), round(demo.mse, 3), demo.angle
    ([3.0, 2.0], 4.667, 90.0)
    """
    table = kit.read(data, y, x, intercept, default=(EXAMPLE, "y", None), limit=1000)
    example = data is None and len(table.weight_names) == 2
    weights = kit.Weights(table, [4.5, 1], pivot="never") if example else kit.Weights(table)
    table, h, form = weights.table, kit.notation().h, weights.mse_format

    length = np.sqrt(table.n * weights.mse)
    least = 0 if table.closeness.perfect else table.best.mse
    angle = np.where(weights.at_best, 90, angle_to_span(least, weights.excess))

    fit, surface = kit.FitView(weights, title="Data"), kit.WeightMap(weights)
    for trace in cast(list[kit.Trace], fit.panel.traces):  # It is too low for a legend.
        trace["showlegend"] = False
    square = np.clip(1 - (90 - angle) / NEARLY, 0, 1)
    span = SpanView(weights, square, reveal=reveal, title="Column space", weight=1.1)

    arrived = f"✓ y lies in the span, so {h} = y and e = 0."
    status = live.Status(
        (weights.at_best, "✓ e is at a right angle to the span: Xᵀe = 0." if least else arrived),
        (weights.close, f"✓ {table.closeness.claim} Can you make e shorter still?"),
        otherwise=f"Move the weights, and {h} slides about. Make the error e as short as you can.",
    )
    buttons = live.Row(weights.pivot, reveal and weights.reveal_button(), status)
    return kit.WeightsDemo(
        title or f"Project {table.y_name} on the span of X",
        weights,
        [span.panel, [surface.panel(reveal=reveal, title="Weights"), fit.panel]],
        controls=[*weights.sliders, *span.controls, buttons],
        readouts=[
            live.Readout("error_length", length, label="‖e‖", format=form, color=colors.RESIDUAL),
            live.Readout("angle", angle, label="e to the span", format=".1f", unit="°"),
            weights.mse_readout(),
            _xte(weights),
        ],
        notes=[*weights.notes, *surface.notes],
        values={"xte": weights.xte()},
        wide=True,
        steps=lesson(weights, fit, span) if reveal else (),
    )


def _xte(weights: kit.Weights) -> list[live.Readout] | live.More:
    """Show each column's dot product with e, and rounding error as 0."""
    table = weights.table
    for slider in weights.sliders:  # A bar may be for a centred column, so it gives up its name.
        if slider.gauge:
            slider.gauge[0].name = None
    entries = np.where(weights.at_best, 0, weights.xte())
    noises = table.n * table.noise * np.linalg.norm(design_factor(table.best), axis=0)
    readouts = [
        live.Readout(f"xte{j}", entries[k], label=f"Xᵀe for {symbol}", noise=noises[k], small=True)
        for k, (j, symbol) in enumerate(zip(table.weight_numbers, table.symbols, strict=True))
    ]
    return readouts if len(readouts) <= 3 else live.More("Xᵀe", readouts)


def lesson(weights: kit.Weights, fit: kit.FitView, span: SpanView) -> list[live.Step]:
    """Three arrows, one at a time; then the angle at which the error is shortest."""
    table, h, first = weights.table, kit.notation().h, weights.sliders[0]
    perfect, sheet = table.closeness.perfect, "sheet" if table.best.rank > 1 else "line"
    held = "" if table.offset is None else ", less the held terms,"
    start = weights.at([slider.value for slider in weights.sliders])
    best = (
        f"Here y lies in the span, so {h} can reach it. With real data it hardly ever does."
        if perfect
        else f"If e leaned along the {sheet} at all, moving {h} that way would shorten it."
    )
    return [
        live.Step(
            f"The values of {table.y_name}{held} are a list of {table.n:,} numbers. Think of "
            "them as the coordinates of one arrow, y.",
            name="y",
        ),
        live.Step(
            f"The predictions make an arrow too, {h}. Move the slider: whatever the weights, {h} "
            f"stays on the grey {sheet}, which is the span of X's columns.",
            name="span",
            show=[first, fit.model_marks, span.span_marks, span.h_marks],
            point=first,
        ),
        live.Step(
            f"The misses make a third arrow, e = y − {h}. When e is as short as it can be, what "
            f"angle will it make with the {sheet}?",
            name="angle",
            show=[fit.residual_marks, span.e_marks, "error_length"],
            set=start,
            ask=live.Question(
                ["45°", "90°", "It depends", "e will be 0"],
                answer=3 if perfect else 1,
                why=best,
                show=["angle", span.best_marks],
                set=weights.best,
            ),
        ),
        live.Step(
            "Make e short yourself, with the sliders or the dot. The MSE is ‖e‖² over the "
            "number of rows, so it falls too.",
            name="shorten",
            show=[weights.sliders, "weights", "mse"],
            set=start,
            task=live.Task(weights.close, weights.best, f"✓ {table.closeness.claim}"),
        ),
        live.Step(
            f"Look from straight above, and y covers the best {h} exactly. That {h} is y's shadow "
            "on the span: its projection.",
            name="shadow",
            hide=fit.shape in ("plane", "surface") and fit.panel,  # The camera would turn it too.
            set=weights.best,
            camera=camera(0, -0.02, 1.8),
        ),
        live.Step(
            "So at the best weights, e has a dot product of 0 with each column of X. Written all "
            "at once, Xᵀe = 0: the normal equations.",
            name="normal equations",
            point=[f"xte{j}" for j in table.weight_numbers],
            set=weights.best,
            camera=camera(0.3, -1.6, 0.8),
        ),
    ]
