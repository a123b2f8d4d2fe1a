"""Predict one number for every row: squared loss asks for the mean, absolute loss the median."""

from typing import Any

import numpy as np

from lindemo import kit, live
from lindemo.kit import colors
from lindemo.maths.constant import absolute_loss, corners, medians

DRAWN = 2000


def constant_model_demo(
    data: Any = None, y: Any = None, x: Any = None, *, title: str | None = None, reveal: bool = True
) -> live.Demo:
    """Slide one prediction over the values of y, under squared or absolute loss.

    The model uses no features, so `x` only leaves out the rows in which it is missing.

    >>> demo = constant_model_demo([1, 2, 9])
    >>> demo.loss = "absolute"
    >>> demo.reveal()
    >>> demo.w0, demo.mean
    (2.0, 4.0)
    """
    losses = Losses(kit.read(data, y, x, features=0, default=("tips", "total_bill", None)))
    table, span = losses.table, kit.padded(losses.table.y)
    step, form = kit.nice(np.ptp(span) / 400), kit.format_within(span)
    low, high, start = (round(at / step) * step for at in (*span, span[1] - np.ptp(span) / 4))
    h = live.Slider("w0", low, high, step, value=round(start, 15), label=table.symbols[0])
    loss = live.Choice("loss", ["squared", "absolute"], label="Loss")
    squared, mse, mae = loss == "squared", losses.mse(h), losses.mae(h)
    h.detent = best = np.where(squared, losses.mean, losses.median)

    status = live.Status(
        (squared & losses.is_mean(h), "✓ The mean: the misses on its two sides add up the same."),
        (squared & losses.is_close(h), f"✓ {table.closeness.claim}"),
        (~squared & losses.is_median(h), "✓ A median: neither side has more than half the rows."),
        (~squared & (mae <= 1.01 * losses.mae(best)), "Close in MAE, but not yet a median."),
        otherwise="Drag your prediction left or right, to make the loss small.",
    )
    button = live.Button("reveal", "Reveal", [(h, best)], seconds=1)
    answers = [
        live.Readout("mean", losses.mean, format=form, noise=table.noise, small=True),
        live.Readout("median", losses.median, format=form, small=True),
    ]
    return live.Demo(
        title or f"One number for every {table.y_name}",
        [panels(losses, h, squared, best, reveal)],
        controls=[h, loss, reveal and button, status],
        readouts=[
            live.Readout("mse", mse, label="MSE", noise=table.noise**2),
            live.Readout("mae", mae, label="MAE", noise=table.noise),
            reveal and answers,
        ],
        notes=table.notes,
        values={"mean": losses.mean, "median": losses.median},
        steps=lesson(losses, h, form) if reveal else (),
    )


class Losses:
    """The MSE and the MAE of predicting h for every row, for plain numbers and formulas alike."""

    def __init__(self, table: kit.Data) -> None:
        # The page must know the middle rows, so they are among those drawn.
        self._middle = medians(table.y)
        table = kit.Data(table.problem, DRAWN, *(table.y == each for each in self._middle))
        self.table, self.mean, self.median = table, table.best.y_mean, float(np.mean(self._middle))
        self._corners = corners(table.y, table.y[table.drawn])
        self._maes = absolute_loss(table.y, self._corners)

    def mse(self, h: live.Value) -> live.Value:
        """A parabola about the mean."""
        return self.table.best.mse + (h - self.mean) ** 2

    def mae(self, h: live.Value) -> live.Value:
        """Straight from each value of y to the next, and rising with slope 1 beyond them all."""
        within = np.clip(h, self._corners[0], self._corners[-1])
        return np.interp(within, self._corners, self._maes) + abs(h - within)

    def is_mean(self, h: live.Value) -> live.Value:
        return abs(h - self.mean) <= self.table.noise

    def is_close(self, h: live.Value) -> live.Value:
        return (h - self.mean) ** 2 <= self.table.closeness.allowance

    def is_median(self, h: live.Value) -> live.Value:
        least, greatest = self._middle
        return (h >= least) & (h <= greatest)


def panels(
    losses: Losses, h: live.Slider, squared: live.Value, best: live.Value, reveal: bool
) -> list[live.Panel]:
    """Stack the values of y over the loss of each prediction, which gives the answer away."""
    table, span = losses.table, kit.padded(losses.table.y)
    values = live.array(np.sort(table.y[table.drawn]))
    ranks = (np.arange(len(values)) + 0.5) / len(values)
    across = dict(title=table.y_name, range=span, showgrid=False, zeroline=False)

    def moved(to: live.Formula, _: live.Formula) -> list[tuple[live.Slider, live.Value]]:
        caught = abs(to - best) < 0.004 * np.ptp(span)  # Within a pixel or two.
        return [(h, np.where(caught, best, np.round(to, h.decimals)))]

    misses = kit.strokes(values, h + 0 * values), kit.strokes(*[live.array(ranks)] * 2)
    fade = min(0.9, max(60 / len(values), 0.08))
    target = kit.rule(best, [-1, 2], color=colors.OPTIMUM, width=2, dash="dash", name="best")
    yours = kit.rule(h, [-1, 2], color=colors.MODEL, width=3)
    dots = live.Panel(
        [
            kit.curve(*misses, color=colors.RESIDUAL, width=1, opacity=fade, name="misses"),
            kit.points(values, ranks, name="data, in order"),
            reveal and target,
            yours | {"name": "your prediction"},
        ],
        x=across | {"title": ""} if reveal else across,
        y=dict(title="share of rows", range=[-0.04, 1.04], tickvals=[0, 0.5, 1]),
        gesture=live.Drag(h, 0.5, moved),
        description=f"The values of {table.y_name} in order, and their misses of your prediction",
    )

    # The two losses have different units, so each is drawn as a share of its own greatest value.
    places = np.sort([*np.linspace(span[0], span[1], 200), losses.mean, losses.median])
    mses, maes = losses.mse(places), losses.mae(places)

    def height(at: live.Value) -> live.Value:
        return np.where(squared, losses.mse(at) / np.max(mses), losses.mae(at) / np.max(maes))

    curve = live.Panel(
        [
            kit.curve(places, height(places), color=colors.RESIDUAL),
            kit.spot(best, height(best), color=colors.OPTIMUM, symbol="diamond"),
            kit.spot(h, height(h)),
        ],
        x=across,
        y=dict(title=live.Pick(squared, ["MAE", "MSE"]), range=[0, 1.04], showticklabels=False),
        gesture=live.Drag(h, height(h), moved),
        name="curve",
        description="The mean loss of every prediction, with yours and the lowest marked",
    )
    return [dots, curve] if reveal else [dots]


def lesson(losses: Losses, h: live.Slider, form: str) -> list[live.Step]:
    """Find the best single number under squared loss, then predict where absolute loss moves it."""
    y, mean, median = losses.table.y_name, losses.mean, losses.median
    same = bool(losses.is_median(mean))
    side = "large" if median < mean else "small"
    why = (
        "Here the mean is also a median, with no more than half the rows on either side."
        if same
        else f"The {side} values lie further out, and drag the mean their way. They pull less once "
        "misses are not squared."
    )
    return [
        live.Step(
            f"Each dot is one value of {y}, in order of size. "
            "Suppose that one number must predict them all.",
            name="data",
        ),
        live.Step(
            "Each orange stick is a miss, and the MSE is the mean of their squares. "
            "Drag the blue line to make it small.",
            name="squared",
            show=["your prediction", "misses", "mse", h],
            point=h,
            task=live.Task(losses.is_close(h), {"w0": mean}, f"✓ {losses.table.closeness.claim}"),
        ),
        live.Step(
            "This curve is the MSE of every possible prediction. "
            f"Its lowest point is at the mean, {live.written(mean, form)}.",
            name="mean",
            show=["curve", "best", "mean"],
            point="curve",
            set={"w0": mean},
        ),
        live.Step(
            "Now count each miss by its length, without squaring. The best number will be…",
            name="absolute",
            hide=["curve", "best"],
            ask=live.Question(
                ["Smaller", "The same", "Larger"],
                answer=1 if same else 0 if median < mean else 2,
                why=why,
                show=["curve", "mae", "loss"],
                set={"loss": "absolute"},
            ),
        ),
        live.Step(
            "The MAE is the mean length of the misses. Drag to its lowest point.",
            name="median",
            point="mae",
            task=live.Task(
                losses.is_median(h),
                {"w0": median},
                "✓ That is the median. The loss that you choose decides which number is best.",
            ),
        ),
    ]
