"""Draw any model of two columns as a surface."""

from collections.abc import Mapping
from typing import Any

import plotly.graph_objects as go

from lindemo import kit, live
from lindemo.inputs import RawProblem, read_raw, read_rows
from lindemo.inputs.tables import GivenTable, as_table, listing
from lindemo.kit import colors
from lindemo.live.markup import plain
from lindemo.models.domain import Domain, check_grid_points, free_columns
from lindemo.models.formulas import spell_out
from lindemo.models.libraries import read_fitted
from lindemo.models.matching import pair_up
from lindemo.models.model import Model
from lindemo.models.predictor import trial_rows
from lindemo.models.surface.demo import fitting_demo, function_demo
from lindemo.models.surface.family import Family


def make_surface(
    f: Any,
    X: Any,
    grid_points: int = 30,
    name: str = "Linear Model",
    *,
    y: Any = None,
    x: Any = None,
    sliders: Mapping[str, Any] | None = None,
    color: str = colors.MODEL,
    title: str | None = None,
    reveal: bool = True,
) -> go.Surface | live.Demo:
    """Evaluate a model on an even grid over the range of X, of shape (n, 2), as a `go.Surface`.

    `f` is a fitted regressor, its `predict`, or a function from an (m, 2) array to (m,) or (m, 1).
    With `sliders`, the result is a demo that calls `f(X, name=value, ...)` as they move, and shows
    the MSE if `y` is given. `reveal=False` keeps its lesson from showing better settings.

    >>> X = [[0, 0], [1, 10]]
    >>> make_surface(lambda X: X[:, 0] + X[:, 1], X, grid_points=2).z.tolist()
    [[0.0, 1.0], [10.0, 11.0]]
    >>> make_surface(lambda X, a: a * X[:, 1], X, y=[0, 5], sliders={"a": (0, 2, 0.5)}).mse
    12.5
    """
    check_grid_points(grid_points)
    model = read_fitted(f, "f")
    X, y, x = spell_out(model, X, y, x)[:3]
    if sliders is None:
        return _surface(model, X, y, x, grid_points, plain(str(name)), color)
    rows = read_rows(X, x) if y is None else read_raw(X, y, x)
    domain = _domain(GivenTable(rows.raw, as_table(X, "X").labelled), grid_points, curve=True)
    family, look = Family(model, sliders), dict(name=str(name), color=color)
    if isinstance(rows, RawProblem):
        return fitting_demo(family, rows, domain, look, title or str(name), reveal)
    return function_demo(family, rows, domain, look, title or str(name))


def _surface(
    model: Model, X: object, y: object, x: object, grid_points: int, name: str, color: str
) -> go.Surface:
    whole = as_table(X, "X")
    pairing = pair_up(model, X, y, x)
    # The axes are X's, whatever the order in which the model takes its columns.
    used = list(pairing.given) if pairing.given.shape[1] == 2 else pairing.reads
    columns = used if x is not None else [label for label in whole.frame if label in used]
    domain = _domain(GivenTable(pairing.given[columns], whole.labelled), grid_points, curve=False)
    across, along = domain.mesh
    try:
        heights = pairing.predictor.predict(domain.grid).reshape(across.shape)
    except ValueError as error:
        if not pairing.predictor.works_on(trial_rows(pairing.given)):
            raise
        raise ValueError(
            "f predicts X's rows but not the points between them, so it has no surface. Does it "
            f"take {' or '.join(map(repr, domain.names))} as categories? To see such a model, "
            "use evaluate_model(f, data, y)."
        ) from error
    style: kit.Trace = dict(color=color, name=name, opacity=0.6, showlegend=True)
    return go.Surface(kit.surface(across, along, heights, **style))


def _domain(table: GivenTable, grid_points: int, curve: bool) -> Domain:
    """Lay a grid over the table's two columns that vary or, if a `curve` will do, its one."""
    free = [0, 1] if table.frame.shape[1] == 2 else free_columns(table)
    if len(free) != 2 and not (len(free) == 1 and curve):
        raise ValueError(
            f"A surface lies over two columns, but there {'is' if len(free) == 1 else 'are'} "
            f"{len(free)}: {listing(map(table.label, free))}. Name two with x=[...], or see a "
            "model of any number with evaluate_model(model, data, y)."
        )
    return Domain(table, free, grid_points)
