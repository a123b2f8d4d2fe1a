"""The guided lessons of `evaluate_model`: what the plots say, and what the scores are worth."""

from dataclasses import replace

import numpy as np

from lindemo import kit, live
from lindemo.live import Value, written
from lindemo.live.controls import Changes
from lindemo.models.evaluate.diagnostics import Diagnostics
from lindemo.models.matching import Match
from lindemo.models.slider_specs import Knob, stops


def reading_the_errors(
    matched: Match, plots: Diagnostics, drawn: bool, as_fitted: Changes | None = None
) -> list[live.Step]:
    """From the model, if it is `drawn`, to its scores, its worst miss and the misses' shape.

    Each step speaks of the model as it was fitted, so `as_fitted` undoes any dragging.
    """
    y = matched.y_name
    data = live.Step(
        f"Each dot is one row. The model's prediction of {y} is drawn over them.", name="data"
    )
    observed = live.Step(
        f"Each row's real {y} is set against its prediction here. A perfect model would put every "
        "dot on the diagonal.",
        name="observed",
        show="observed",
        point="observed",
    )
    steps = [
        observed,
        _against_the_constant(matched),
        _worst_miss(matched, plots),
        _worst_tenth(matched),
    ]
    return [replace(step, set=as_fitted) for step in ([data, *steps] if drawn else steps)]


def _against_the_constant(matched: Match) -> live.Step:
    y, noise = matched.y, kit.noise_in(matched.y)
    own, constant = (np.sqrt(np.mean((y - h) ** 2)) for h in (matched.predictions, y.mean()))
    own, constant = (0.0 if rmse <= noise else rmse for rmse in (own, constant))
    answer = 2 if own >= constant * (1 - 1e-9) else int(own >= constant / 2)
    verdict = [
        "It explains most of the spread.",
        "Its features help, but only so far.",
        "Its features bring no gain here.",
    ]
    return live.Step(
        f"The constant model always predicts the mean, and its typical miss (RMSE) is "
        f"{written(constant)}. How large is this model's?",
        name="constant",
        ask=live.Question(
            ["Under half of that", "Smaller, but not by half", "No smaller"],
            answer,
            f"The model's RMSE is {written(own)}. {verdict[answer]}",
            show="rmse",
        ),
    )


def _worst_miss(matched: Match, plots: Diagnostics) -> live.Step:
    residuals, selected = plots.first_residuals, plots.selected
    worst = int(np.argmax(abs(residuals)))
    size, text = abs(residuals[worst]), "A residual is the real value minus the prediction."
    if size <= kit.noise_in(matched.y):
        done, wanted = np.any(selected), "Here all are 0. Drag a box round any dot."
        praise = "✓ The same row lights up in every plot."
    else:
        # Rows that are as good as tied for the worst cannot be told apart by eye.
        near = abs(residuals) >= 0.98 * size
        few = np.sum(selected) <= max(near.sum(), len(residuals) // 4)
        done, wanted = np.any(selected & near) & few, "Drag a small box round the worst miss."
        way = "low" if residuals[worst] > 0 else "high"
        praise = f"✓ The worst prediction is {written(size)} too {way}. Each plot marks your rows."
    solution = [(selected, np.arange(len(residuals)) == worst)]
    task = live.Task(done, solution, praise)
    return live.Step(f"{text} {wanted}", name="worst", show="residual", point="residual", task=task)


def _worst_tenth(matched: Match) -> live.Step:
    squares = (matched.y - matched.predictions) ** 2
    if np.sqrt(squares.max()) <= kit.noise_in(matched.y):
        text = "The histogram counts the residuals. All are 0, which real data hardly ever allows."
        return live.Step(text, name="histogram", show="histogram")
    count = max(round(len(squares) / 10), 1)
    share = np.partition(squares, -count)[-count:].sum() / squares.sum()
    worst = "worst row" if count == 1 else f"worst {count:,} rows"
    return live.Step(
        f"The histogram counts the residuals. What share of all the squared error comes from the "
        f"{worst} of {len(squares):,}?",
        name="histogram",
        show="histogram",
        ask=live.Question(
            ["Under a quarter", "A quarter to two thirds", "Over two thirds"],
            int(share >= 1 / 4) + int(share > 2 / 3),
            f"It is {written(share, '.1%')}. Squaring makes large misses count for more.",
        ),
    )


def other_weights(
    weights: kit.Weights, as_fitted: Changes, own: float, reachable: float, gap: float
) -> live.Step:
    """Ask whether a linear model is the best one for these rows, and then go to the best."""
    why: live.Words
    if reachable:
        why = (
            "These weights bring it to ",
            live.Number(weights.mse, weights.mse_format),
            ". The model had a penalty, or was fitted to other rows or by another rule.",
        )
    elif gap:
        why = "Not these sliders, though weights that have none could."
    else:
        why = "These are the least-squares weights for these rows. Move any, and see."
    return live.Step(
        f"The sliders hold the model's weights. Can they be moved to bring the MSE below "
        f"{written(own, weights.mse_format)}?",
        name="weights",
        ask=live.Question(
            ["They can", "They cannot"],
            int(not reachable),
            why,
            set=weights.best if reachable else None,
        ),
        show=["mse", *weights.sliders],
        set=as_fitted,
    )


def new_rows(matched: Match) -> live.Step:
    """End on what the scores cannot say."""
    cause = "If the model was fitted to these rows,"
    if matched.on_training_rows:
        cause = "The model was fitted to these very rows, so"
    text = f"{cause} the scores tend to flatter it. The fair test is on rows that it has not seen."
    return live.Step(text, name="new rows")


def refitting(matched: Match, knob: Knob, training: Value, held_out: Value) -> list[live.Step]:
    """From held-out rows to choosing a setting by them, with no fit beyond those on show."""
    noise = kit.noise_in(matched.y) ** 2
    training, held_out = (live.Number(mse, noise=noise).value for mse in (training, held_out))
    first = [float(live.evaluate(mse)) for mse in (training, held_out)]
    ends = stops(knob)
    end = (
        ends[0] if knob.value in ends[len(ends) // 2 + 1 :] or knob.value == ends[-1] else ends[-1]
    )
    there = knob == end if isinstance(knob, live.Choice) else abs(knob - end) <= knob.step / 2
    moves = [
        live.Pick(
            np.sign(mse - was) + 1,
            [f"fell from {written(was)} to ", "stayed at ", f"rose from {written(was)} to "],
        )
        for mse, was in zip((training, held_out), first, strict=True)
    ]
    memorising = "The training MSE can be lowered just by memorising."
    return [
        live.Step(
            f"The model learnt to predict {matched.y_name} from the grey dots. The squares are "
            "rows that were held out, so it has never seen them.",
            name="data",
        ),
        live.Step(
            "On which rows is its mean squared error (MSE) larger?",
            name="held out",
            ask=live.Question(
                ["The training rows", "The held-out rows", "Neither"],
                2 if first[0] == first[1] else int(first[1] > first[0]),
                f"It is {written(first[0])} in training and {written(first[1])} held out. "
                + (
                    "A model tends to suit the rows that it has seen."
                    if first[1] > first[0]
                    else "Held-out rows tend to be harder, but these are not."
                ),
                show=["mse", "train_mse", "residual", "histogram"],
            ),
        ),
        live.Step(
            f"Set {knob.name} to {knob.show(end)}. Each move refits the model: watch both MSEs.",
            name="refit",
            point=knob,
            task=live.Task(
                there,
                [(knob, end)],
                (
                    "✓ The training MSE ",
                    moves[0],
                    training,
                    ", and the held-out MSE ",
                    moves[1],
                    held_out,
                    ".",
                ),
            ),
        ),
        live.Step(
            (f"Choose {knob.name} by the held-out MSE, now ", held_out, ". ", memorising),
            name="choose",
        ),
    ]
