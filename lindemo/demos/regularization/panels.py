"""Three views of one λ: the constraint region, the slopes' paths, and the errors."""

import numpy as np

from lindemo import kit, live
from lindemo.demos.regularization.sweep import Dial
from lindemo.kit import colors
from lindemo.maths.bowl import Bowl

TURN = np.linspace(0, 2 * np.pi, 65)
#: The other hues stand for the model, the optimum and the validation rows.
PAIR_COLORS = colors.RESIDUAL_BELOW, colors.SERIES[-1]


def region_panel(dial: Dial, names: list[str], spread: float) -> live.Panel:
    """Draw the slopes with no more penalty than the solution, and the contour touching them."""
    fit, pair = dial.fit, dial.pair
    at, bends = dial.slopes[pair], fit.bends[1][:, pair]
    if len(dial.slopes) == 2:
        bowl = Bowl.of(fit.factor, bends[0], fit.best.mse)
    else:
        bowl = Bowl.of(fit.factor[:, pair], at, fit.best.mse, fit.miss(dial.slopes))
    size = float(np.max(np.abs(bends))) or spread
    window = 0.3 * bends[0, :, None] + size * np.outer([1.15, 1], [-1.15, 1.15])
    circle = np.array([np.cos(TURN), np.sin(TURN)])
    edge = dial.either(np.sum(abs(at)) / abs(circle).sum(0), np.hypot(*at)) * circle
    fill: kit.Trace = dict(fill="toself", fillcolor=colors.wash(colors.RESIDUAL, 0.18))
    zero = dict(zeroline=True, zerolinecolor=colors.DATA)
    return live.Panel(
        [
            *kit.contours(bowl, window),
            kit.curve(*edge, color=colors.RESIDUAL, width=2, name="constraint", **fill),
            kit.curve(*bowl.ring(bowl.radius(*at), window), width=2),
            *kit.bottom_marks(bowl, window, name="least MSE"),
            kit.spot(*at, name="solution"),
        ],
        **{axis: given | zero for axis, given in kit.weight_axes(names, window).items()},
        aspect=1.15,
        description="The constraint region, touching a contour of the MSE at the solution",
    )


def paths_panel(dial: Dial, names: list[str]) -> live.Panel:
    """Draw the slopes against λ, with the two of the region picked out."""
    pair, others = dial.pair, np.arange(2, len(dial.drawn))
    reach = np.array(
        kit.padded(dial.lasso.path[:, dial.drawn], dial.ridge.path[:, dial.drawn], [0])
    )
    faint: kit.Trace = dict(color=colors.GUIDE, width=1, name="others")
    return live.Panel(
        [
            len(others) > 0 and kit.curves(dial.strengths, dial.path.T[others], **faint),
            *(
                kit.curve(dial.strengths, dial.path[:, j], color=color, dash=dash, name=name)
                for j, name, color, dash in zip(
                    (0, 1), names, PAIR_COLORS, colors.DASHES, strict=False
                )
            ),
            kit.rule(dial.strength, reach, color=colors.MODEL),
            kit.points(dial.strength * np.ones(2), dial.slopes[pair], color=colors.MODEL, size=9),
        ],
        x=strength_axis(dial),
        y=dict(title="slope", range=list(reach)),
        gesture=live.Drag(dial.strength, 0, label="λ"),
        name="paths",
        description="Each slope against λ, with a line at the present λ to drag",
    )


def error_panel(dial: Dial, reveal: bool) -> live.Panel:
    """Draw both errors against λ, on a scale that shows the dip rather than a blow-up."""
    lasso, ridge = dial.lasso, dial.ridge
    shown = np.minimum([lasso.validation, ridge.validation], 2 * lasso.validation[-1])
    ends = np.array(kit.padded(lasso.training, ridge.training, shown, margin=0.1))
    training = dial.either(lasso.training, ridge.training)
    validation = dial.either(lasso.validation, ridge.validation)
    held_out: kit.Trace = dict(color=colors.ACCENT, name="validation")
    now = dial.validation.clip(*ends)
    return live.Panel(
        [
            kit.rule(dial.strength, ends, color=colors.MODEL),
            kit.curve(dial.strengths, training, color=colors.DATA, name="training"),
            reveal and kit.curve(dial.strengths, validation, dash="dash", **held_out),
            reveal and kit.spot(dial.best, dial.least, color=colors.OPTIMUM, size=10, name="best"),
            kit.spot(dial.strength, now, size=10, showlegend=not reveal, **held_out),
        ],
        x=strength_axis(dial),
        y=dict(title="MSE", range=list(ends)),
        gesture=live.Drag(dial.strength, now, label="λ"),
        name="errors",
        description="Training and validation MSE against λ",
    )


def strength_axis(dial: Dial) -> dict[str, object]:
    low, high = np.log10(dial.ends)
    room = (high - low) / 40  # for a dot at either end
    return dict(title="λ", type="log", range=[low - room, high + room])
