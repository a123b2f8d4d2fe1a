"""One λ moves the ridge or lasso solution, where the constraint region touches a contour."""

from typing import Any

import numpy as np

from lindemo import live, notation
from lindemo.demos.shared.contours import axes, bottom, contours, spot
from lindemo.demos.shared.defaults import or_default
from lindemo.demos.shared.rounding import denoised, noise_in
from lindemo.demos.shared.scales import spread_of
from lindemo.inputs import Problem, read_problem
from lindemo.kit import colors, marks
from lindemo.kit.paths import paths
from lindemo.live.ranges import nice, padded
from lindemo.maths import ols
from lindemo.maths.bowl import Bowl
from lindemo.maths.penalties import between_knots, lasso_knots, ridge

MAX_FEATURES = 50
TURN = np.linspace(0, 2 * np.pi, 65)


def regularization_demo(
    data: Any = None, y: Any = None, x: Any = None, *, standardize: bool = True
) -> live.Demo:
    """Show the weights that minimise MSE + λ·penalty, for 2 to 50 features and a free intercept.

    The weights are those of the standardised features, unless `standardize` is false.

    >>> demo = regularization_demo()
    >>> demo.set(penalty="lasso", strength=1)
    >>> demo.weights.round(3).tolist(), demo.alpha
    ([2.998, 0.433, 0.0], 0.5)
    """
    problem = read_problem(*or_default(data, y, x, ("tips", "tip", ["total_bill", "size"])))
    if not 2 <= len(problem.names) <= MAX_FEATURES:
        raise ValueError(
            f"This demo needs 2 to {MAX_FEATURES} features, but x makes {len(problem.names)}. "
            "Name the columns with x=[...]; a text column makes a feature for each level but one."
        )
    best = ols.solve(problem.features, problem.y, True)
    sizes = np.linalg.norm(best.root, axis=0)
    scales = np.where(sizes > 0, sizes, 1) if standardize else 1
    root, target = best.root / scales, best.root @ best.slopes
    knots, bends = lasso_knots(root, target)

    # The slider runs from hardly any shrinking to almost total, for both penalties.
    curvatures = np.linalg.svd(root, compute_uv=False) ** 2 if root.size else np.ones(1)
    low = nice(min(knots[-1], max(curvatures[-1], curvatures[0] / 1e4)) / 50)
    high = nice(max(5 * knots[-1], 30 * curvatures[0]))
    strength = live.Slider("strength", low, high, value=nice(knots[-1] / 3), label="λ", log=True)
    penalty = live.Choice("penalty", ["lasso", "ridge"], label="Penalty")
    lasso = penalty == "lasso"

    slopes = np.where(
        lasso,
        between_knots(live.array(knots), live.array(bends), strength),
        ridge(root, target, strength[None])[0],
    )
    intercept = best.y_mean - (0 if standardize else best.means @ slopes)
    miss = root @ slopes - target
    mse = denoised(best.mse + miss @ miss, noise_in(problem.y) ** 2)
    alpha = np.where(lasso, strength / 2, problem.n * strength)

    # With the lasso's bends among the points, its path is drawn exactly.
    grid = np.unique([*np.geomspace(low, high, 100), *np.clip(knots, low, high)])
    lasso_path = np.array([between_knots(knots, bends, each) for each in grid])
    path = np.where(lasso, lasso_path, ridge(root, target, grid))
    # Draw the two slopes that the lasso keeps longest.
    pair = np.sort(np.argsort(-np.count_nonzero(bends, axis=0), kind="stable")[:2])
    names = [f"{notation.current().weight(j + 1)} {problem.names[j]}" for j in pair]

    reach = padded(bends, ridge(root, target, grid), [0])
    size = float(np.max(np.abs(bends[:, pair]))) or spread_of(problem.y, best)
    if len(problem.names) == 2:
        bowl = Bowl.of(root, bends[0], best.mse)
    else:
        bowl = Bowl.of(root[:, pair], slopes[pair], best.mse, miss)
    region = _region(bowl, slopes[pair], path[:, pair], lasso, bends[0, pair], size, names)

    return live.Demo(
        f"Ridge and lasso for {problem.y_name}",
        [region, _paths(grid, path, strength, slopes, pair, names, reach)],
        controls=[strength, penalty, _code(lasso, alpha, standardize)],
        readouts=[
            live.Readout("mse", mse, label="training MSE"),
            *(
                live.Readout(f"w{j + 1}", slopes[j], label=name, color=color)
                for j, name, color in zip(pair, names, colors.SERIES[1:], strict=False)
            ),
            live.Readout("n_zero", np.sum(slopes == 0), label="slopes at 0", format=".0f"),
            live.Readout("alpha", alpha, label="scikit-learn's alpha"),
        ],
        notes=[_objective(lasso, standardize), *_notes(problem, best)],
        values={"weights": np.hstack([intercept, slopes])},
        wide=True,
    )


def _region(
    bowl: Bowl, at: Any, path: Any, lasso: Any, free: ols.Array, size: float, names: list[str]
) -> live.Panel:
    """Draw the weights with no more penalty than the solution, and the contour touching them."""
    window = 0.3 * free[:, None] + size * np.outer([1.3, 1], [-1.15, 1.15])
    circle = np.array([np.cos(TURN), np.sin(TURN)])
    edge = np.where(lasso, np.sum(abs(at)) / abs(circle).sum(0), np.linalg.norm(at)) * circle
    fill = dict(fill="toself", fillcolor=colors.wash(colors.RESIDUAL, 0.18), name="constraint")
    zero = dict(zeroline=True, zerolinecolor=colors.DATA)
    return live.Panel(
        [
            *contours(bowl, window),
            marks.curve(*edge, color=colors.RESIDUAL, width=2, **fill),
            marks.curve(*path.T, width=1.5, dash="dot"),
            marks.curve(*bowl.ring(bowl.radius(*at), window), width=2),
            *bottom(bowl, window, name="least MSE"),
            spot(*at, name="solution"),
        ],
        **{axis: given | zero for axis, given in axes(names, window).items()},
        aspect=1.3,
        description="The constraint region, touching a contour of the MSE at the solution",
    )


def _paths(
    grid: Any, path: Any, strength: Any, slopes: Any, pair: Any, names: list[str], reach: Any
) -> live.Panel:
    others = np.setdiff1d(np.arange(len(slopes)), pair)
    rest = marks.curve(*paths(grid, path.T[others]), color=colors.GUIDE, width=1, name="others")
    return live.Panel(
        [
            *[rest] * bool(len(others)),
            *(
                marks.curve(grid, path[:, j], color=color, dash=dash, name=name)
                for j, name, color, dash in zip(
                    pair, names, colors.SERIES[1:], colors.DASHES, strict=False
                )
            ),
            marks.curve(strength * np.ones(2), reach, width=1.5),
            marks.points(strength * np.ones(len(slopes)), slopes, color=colors.MODEL, size=9),
        ],
        x=dict(title="λ", type="log", range=list(np.log10(grid[[0, -1]])), dtick=1),
        y=dict(title="slope", range=reach),
        gesture=live.Drag(strength, 0),
        description="Each slope against λ, with a line at the present λ to drag",
    )


def _code(lasso: Any, alpha: Any, standardize: bool) -> live.Line:
    model = live.Pick(lasso, ["Ridge", "Lasso"]), "(alpha=", live.Number(alpha, ".20x"), ")"
    pieces = ("make_pipeline(StandardScaler(), ", *model, ")") if standardize else model
    return live.Line(*pieces, style="code")


def _objective(lasso: Any, standardize: bool) -> live.Text:
    w = notation.current().w
    penalty = live.Pick(lasso, [f"λ·Σ{w}ⱼ², so alpha = nλ", f"λ·Σ|{w}ⱼ|, so alpha = λ/2"])
    scaled = " The features are standardised." * standardize
    return live.Text("Minimising MSE + ", penalty, f". The intercept is not penalised.{scaled}")


def _notes(problem: Problem, best: ols.Solution) -> list[str]:
    held = "The contours and region hold the other slopes at the solution."
    tied = "The columns are dependent, so other slopes may do as well as the lasso's."
    d = len(problem.names)
    return [*problem.notes, *[held] * (d > 2), *[tied] * (best.rank <= d)]
