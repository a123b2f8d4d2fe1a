"""Tune an S-curve to a yes-or-no column, then choose where a chance becomes a yes."""

from typing import Any

import numpy as np

from lindemo import kit, live
from lindemo.kit import colors
from lindemo.maths import ols
from lindemo.maths.closeness import Closeness
from lindemo.maths.logistic import LogisticSample, chance, fit_logistic, roc, score_of

MAX_ROWS, MAX_SLOPES = 2000, 11
ESTIMATED = (
    "up to half of them of the rarer class. The best fit and its loss are exact for all the rows. "
    "Other losses, the counts and the ROC curve are estimated."
)
SEPARATED = "A boundary parts yes from no, so steeper is always better and no weights are best."


def logistic_demo(
    data: Any = None, y: Any = None, x: Any = None, *, title: str | None = None, reveal: bool = True
) -> kit.WeightsDemo:
    """Tune an S-curve to a yes-or-no y, and watch the cross-entropy fall.

    A y of many numbers is split at its median.

    >>> demo = logistic_demo([1, 2, 3, 4], [False, True, False, True])
    >>> demo.reveal()
    >>> demo.weights.round(2), round(demo.loss, 3)
    (array([-2.27,  0.91]), 0.587)
    """
    default = study(), "passed", "hours"
    whole = kit.read(
        data, y, x, features=(1, "usable"), default=default, limit=MAX_ROWS, yes_no=True
    )
    model = Classifier(whole)
    weights, best, table = model.weights, model.best, model.table
    threshold = live.Slider("threshold", 0, 1, 0.01, value=0.5, label="Say yes from a chance of")
    straight = live.Toggle("straight", label="Try a straight line")
    said = model.chances >= threshold
    confusion = confusion_table(said, model)

    status = live.Status(
        (model.close, f"✓ {model.claim}"),
        otherwise="Make the loss small: the curve should be high at each yes, and low at each no.",
    )
    return kit.WeightsDemo(
        title or f"The chance of “{table.y_name}”",
        weights,
        [curve_panel(model, threshold, straight), roc_panel(model, said)],
        controls=[
            weights.controls,
            threshold,
            live.Row(reveal and weights.reveal_button(), len(table.names) == 1 and straight),
            status,
        ],
        readouts=[
            live.Readout("loss", model.loss, label=f"cross-entropy{model.about}"),
            live.Readout("best_loss", best.loss, label="best possible", small=True),
            confusion,
        ],
        notes=[
            table.notes_with(ESTIMATED),
            best.separated and SEPARATED,
            data is None and "Simulated students.",
        ],
        wide=True,
        steps=lesson(model, threshold, confusion) if reveal else (),
    )


def confusion_table(said: live.Formula, model: "Classifier") -> live.Table:
    """Count the rows by what the model said of them, and what they were."""
    sample, yes = model.sample, model.sample.y == 1
    kinds = {
        "true_positives": said & yes,
        "false_negatives": ~said & yes,
        "false_positives": said & ~yes,
        "true_negatives": ~said & ~yes,
    }
    tp, fn, fp, tn = (
        live.Number(np.round(rows @ sample.counts), ".0f", name) for name, rows in kinds.items()
    )
    header = ["", f"said yes{model.about}", f"said no{model.about}"]
    return live.Table([["was yes", tp, fn], ["was no", fp, tn]], header=header)


def study() -> dict[str, Any]:
    """Simulate hours of study, and whether each student passed."""
    random = np.random.default_rng(4)
    hours = random.uniform(0, 12, 80).round(1)
    return {"hours": hours, "passed": random.random(80) < chance(0.8 * (hours - 5))}


class Classifier:
    """Sliders for a linear score, with the drawn rows' `chances` and the whole table's `loss`."""

    def __init__(self, table: kit.Data) -> None:
        self.best = fit_logistic(table.X, table.y)
        self.table = table = table.narrowed(
            MAX_SLOPES, ols.solve(table.X, self.best.scores, True).slopes
        )
        held = 0 if table.offset is None else table.offset
        self._means, separated = table.best.means, self.best.separated
        allowance = 0.01 if separated else 0.01 * self.best.loss
        self.claim = "Within 0.01 of the floor." if separated else "Within 1% of the best loss."
        goal = ols.solve(table.X, self.best.scores - held, True)
        # A gentle rise in the first feature shows the S, and owes nothing to the answer.
        gentle = np.eye(len(table.names))[0] * kit.nice(1 / (table.x.std() or 1))
        start = np.append(np.round(-1 - np.mean(held) - goal.means @ gentle, 1), gentle)
        # A score of ±2 is a chance of 12% or 88%: the scale on which the sliders should move.
        self.weights = kit.Sliders(table, goal, Closeness(allowance, 2, False), start)
        self.sample = sample = LogisticSample(self.best, table.y, table.room)
        #: What follows the name of a result, if it is estimated.
        self.about = "" if sample.whole else " ≈"
        rows = sample.rows
        X = live.array(table.X[rows])
        self.scores = self.score(X) + (0 if table.offset is None else table.offset[rows])
        self.chances, self.loss = chance(self.scores), sample.loss(self.scores)
        self.close = self.loss <= self.best.loss + allowance

        centre = np.where(self.weights.centred, self._means, 0)
        design = self.weights.untangled(
            live.array(np.column_stack([np.ones(len(rows)), X - centre]))
        )
        pulls = (sample.counts * (sample.targets - self.chances)) @ design
        curvatures = (sample.counts * self.chances * (1 - self.chances)) @ design**2
        error = np.sqrt((sample.y - self.chances) ** 2 @ sample.counts / table.n + 0.01)
        self.weights.guide(pulls, error, curvatures)

    def score(self, X: live.Value) -> live.Formula:
        w = self.weights.w
        return w[0] + self._means @ w[1:] + (X - self._means) @ w[1:]


def curve_panel(model: Classifier, threshold: live.Slider, straight: live.Toggle) -> live.Panel:
    """Draw the chance against the one feature or, if there are more, against the score."""
    table, one = model.table, len(model.table.names) == 1
    span = kit.padded(table.x) if one else kit.padded(model.best.scores, [-5, 5])
    grid = np.linspace(span[0], span[1], 200)
    at, heights = (
        (table.x[model.sample.rows], model.score(grid[:, None])) if one else (model.scores, grid)
    )
    ends = np.array(span)[:, None]
    line: kit.Trace = dict(
        color=colors.RESIDUAL_BELOW, dash="dash", name="straight line", visible=straight
    )
    return live.Panel(
        [
            kit.sticks(at, model.sample.y, to=model.chances, name="misses", showlegend=False),
            kit.points(
                at, model.sample.y, opacity=0.7, name="data", showlegend=False, mark_outside=not one
            ),
            one and kit.curve(span, table.best.predict(ends), **line),
            kit.rule(span, threshold, color=colors.ACCENT, dash="dot", name="threshold line")
            | {"showlegend": False},
            kit.curve(grid, chance(heights), name="your curve"),
        ],
        x=dict(title=table.x_name if one else "score", range=span),
        y=dict(title=f"chance of “{table.y_name}”", range=[-0.3, 1.3], tickvals=[0, 0.5, 1]),
        gesture=handles(model) if one else None,
        name="fit",
        weight=1.8,
        description="Each row's yes or no, under your curve for its chance",
    )


def handles(model: Classifier) -> list[live.Handle]:
    """Lift the curve in the middle, and steepen it at either side."""
    weights, middle, (low, high) = model.weights, model.table.x.mean(), kit.padded(model.table.x)

    def handle(at: float, label: str) -> live.Handle:
        line = at + (high - low) * np.linspace(-0.15, 0.15, 12)
        now = chance(model.score(np.array([[at]]))[0])

        def changes(rise: live.Formula) -> list[tuple[live.Slider, live.Value]]:
            up = score_of(now + rise) - score_of(now)
            return weights.lifted(up) if at == middle else weights.tilted(0, up, at, middle)

        along = line, chance(model.score(line[:, None]))
        return live.Handle(at, now, changes=changes, label=label, along=along)

    sides = [(middle + end) / 2 for end in (low, high) if abs(end - middle) > (high - low) / 5]
    return [handle(middle, "Lift the curve"), *(handle(at, "Steepen the curve") for at in sides)]


def roc_panel(model: Classifier, said: live.Formula) -> live.Panel:
    """Trace every threshold's two rates, with a dot at the threshold in use."""
    y, counts = model.sample.y, model.sample.counts
    axis = dict(range=[-0.05, 1.05], tickvals=[0, 0.5, 1])
    rates = (np.average(said, weights=rows) for rows in (counts * (1 - y), counts * y))
    return live.Panel(
        [
            kit.rule([0, 1], [0, 1], dash="dash"),
            kit.curve(*roc(model.scores, y, counts), width=2),
            kit.spot(*rates, color=colors.ACCENT),
        ],
        x=dict(axis, title="false alarms, of the noes"),
        y=dict(axis, title="caught, of the yeses"),
        title=f"ROC curve{model.about}",
        name="roc",
        description="The share of yeses caught against the share of false alarms, by threshold",
    )


def lesson(model: Classifier, threshold: live.Slider, confusion: live.Table) -> list[live.Step]:
    """See a line fail, tune the curve, then trade false alarms for catches."""
    table, weights, one = model.table, model.weights, len(model.table.names) == 1
    fitted = table.y - table.best.residuals
    outside = int(np.sum((fitted < -1e-9) | (fitted > 1 + 1e-9)))
    fails = live.Question(
        ["Yes, for every row", "No"],
        answer=int(outside > 0),
        why=f"For {outside:,} of {table.n:,} rows, it gives a chance below 0 or above 1."
        if outside
        else "On these rows it does. But any tilted line leaves that range further out.",
        set={"straight": True} if one else None,
    )
    best, yes = chance(model.best.scores), table.y == 1
    lower, caught = min(np.floor(100 * best[yes].min()) / 100, 0.25), "every yes"
    if not lower:  # That would say yes to every row, and show no trade.
        lower = np.clip(round(yes.mean() / 2, 2), 0.01, 0.25)
        caught = f"{np.sum(best[yes] >= lower):,} of the {yes.sum():,} yeses"
    alarms = [int(np.sum(best[~yes] >= level)) for level in (0.5, lower)]
    return [
        live.Step(
            f"Each dot is one row: at 1 for “{table.y_name}”, and otherwise at 0. "
            "We want to predict the chance of a 1.",
            name="data",
        ),
        live.Step(
            "Suppose that we use least squares. Will its predictions stay between 0 and 1?",
            name="line",
            ask=fails,
        ),
        live.Step(
            "An S-curve always stays between 0 and 1. Its loss, cross-entropy, is large where it "
            "is confident and wrong. Make the loss small.",
            name="tune",
            show=["your curve", "misses", "loss", weights.sliders],
            set={"straight": False} if one else None,
            task=live.Task(
                model.close, weights.best, SEPARATED if model.best.separated else f"✓ {model.claim}"
            ),
        ),
        live.Step(
            "To decide, say yes wherever the chance reaches 0.5. "
            f"Lowering that to {live.written(lower, 'r')} catches {caught}. And the false alarms?",
            name="threshold",
            show=["threshold line", confusion],
            set=[*weights.best, (threshold, 0.5)],
            ask=live.Question(
                ["Fewer", "As many", "More"],
                answer=1 + (alarms[1] > alarms[0]),
                why=f"False alarms go from {alarms[0]:,} to {alarms[1]:,}. "
                "A lower threshold can only add yeses, right or wrong.",
                set={"threshold": lower},
            ),
        ),
        live.Step(
            "The ROC curve shows that trade for every threshold. "
            "Move the threshold, and watch the dot travel along it.",
            name="roc",
            show=["roc", threshold],
            point=threshold,
        ),
    ]
