"""Predict one number for every row: squared loss asks for the mean, absolute loss the median."""

from typing import Any

import numpy as np

from lindemo import live, notation
from lindemo.demos.shared.defaults import or_default
from lindemo.demos.shared.rounding import denoised, format_within, noise_in
from lindemo.inputs import read_raw
from lindemo.kit import colors, marks
from lindemo.kit.sample import drawn_rows, sample_notes
from lindemo.live.ranges import decimals, nice, padded
from lindemo.maths.constant import absolute_loss, corners

DRAWN = 500


def constant_model_demo(data: Any = None, y: Any = None, x: Any = None) -> live.Demo:
    """Slide one prediction over the (n,) values of y, under squared or absolute loss.

    The model uses no features, so `x` only leaves out the rows in which it is missing.

    >>> demo = constant_model_demo([1, 2, 9])
    >>> demo.loss = "absolute"
    >>> demo.reveal()
    >>> demo.w0, demo.mean
    (2.0, 4.0)
    """
    data, y, x = or_default(data, y, x, ("tips", "total_bill", None))
    if y is None and np.ndim(data) == 1:
        y = data
    problem = read_raw(data, y, [] if x is None else x)
    values, name, span = problem.y, problem.y_name, padded(problem.y)
    mean, median, noise = values.mean(), np.median(values), noise_in(values)

    step = nice(np.ptp(span) / 400)
    low, high, start = (
        round(end // step * step, decimals(step)) for end in (*span, span[1] - np.ptp(span) / 4)
    )
    h: Any = live.Slider("w0", low, high, step, value=start, label=notation.current().weight(0))
    loss = live.Choice("loss", ["squared", "absolute"], label="Loss")
    best = live.array([mean, median])[loss.index]

    # The MSE is a parabola about the mean. The MAE is straight from each value of y to the next.
    bends, exact = corners(values)
    bends = np.concatenate([span[:1], bends, span[1:]])
    maes = absolute_loss(values, bends)
    mse = denoised(values.var() + (h - mean) ** 2, noise**2)
    mae = denoised(np.interp(h, bends, maes) + abs(h - h.clip(*span)), noise)
    # With an even number of rows, the MAE is flat between the middle two.
    lowest = [values.var(), np.interp(median, bends, maes)]
    arrived = (abs(h - best) <= step / 2) | ((loss == "absolute") & (mae - lowest[1] <= noise))

    across = dict(range=span, showgrid=False, zeroline=False)
    drag = live.Drag(h, 0.5, lambda to, _: [(h, np.rint(to / step) * step)])
    guides = [
        marks.curve(live.array([best, best]), [-1, 2], color=colors.OPTIMUM, width=2, dash="dash"),
        marks.curve(live.array([h, h]), [-1, 2]),
    ]
    shown = np.sort(values[drawn_rows(problem.n, DRAWN)])
    ranks = (np.arange(len(shown)) + 0.5) / len(shown)
    sticks = marks.strokes(shown, h + np.zeros(len(shown))), marks.strokes(ranks, ranks)
    fade = min(0.9, 60 / len(shown))
    data_panel = live.Panel(
        [
            marks.points(shown, ranks, name="data, in order"),
            marks.curve(*sticks, color=colors.RESIDUAL, width=1, opacity=fade, name="residuals"),
            {**guides[0], "name": live.Pick(loss.index, ["the mean", "the median"])},
            {**guides[1], "name": "your prediction"},
        ],
        x=dict(across, showticklabels=False),
        y=dict(title="share of rows", range=[-0.04, 1.04], tickvals=[0, 0.5, 1]),
        gesture=drag,
        layout={"margin": {"b": 4}},
        description=f"The values of {name} in order, with their distances from your prediction",
    )

    # The two losses have different units, so each is drawn as a share of its own greatest value.
    places = np.sort([*np.linspace(span[0], span[1], 200), mean, median])
    curves = np.array([values.var() + (places - mean) ** 2, np.interp(places, bends, maes)])
    top = live.array(curves.max(axis=1))[loss.index]
    now, least = (live.array(pair)[loss.index][None] / top for pair in ([mse, mae], lowest))
    loss_panel = live.Panel(
        [
            *guides,
            marks.curve(places, live.array(curves)[loss.index] / top, color=colors.RESIDUAL),
            marks.points(best[None], least, color=colors.OPTIMUM, size=13, symbol="diamond"),
            marks.points(h[None], now, color=colors.MODEL, size=13),
        ],
        x=dict(across, title=name),
        y=dict(title="mean loss", range=[0, 1.04], showticklabels=False, showgrid=False),
        gesture=drag,
        description="The mean loss of every prediction, with yours and the lowest marked",
    )

    advice = [
        "Drag the prediction to the lowest point of the loss.",
        "✓ The mean: the residuals on the two sides add up to the same length.",
        "✓ A median: neither side has more than half of the rows.",
    ]
    estimate = f"The MAE is an estimate, drawn straight between {len(bends):,} exact values."
    return live.Demo(
        f"One number for every {name}",
        [[data_panel, loss_panel]],
        controls=[
            h,
            loss,
            live.Row(live.Button("reveal", "Reveal", [(h, best)], seconds=0.8)),
            live.Line(
                live.Pick(arrived * (1 + loss.index), advice), style="status", highlight=arrived
            ),
        ],
        readouts=[
            live.Readout("mse", mse, label="MSE"),
            live.Readout("mae", mae, label="MAE" if exact else "MAE, estimated"),
            live.Readout("mean", denoised(mean, noise), format=format_within(span)),
            live.Readout("median", median, format=format_within(span)),
        ],
        notes=[*problem.notes, *sample_notes(problem.n, DRAWN), *[estimate] * (not exact)],
    )
