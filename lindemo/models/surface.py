"""Draw any model of two columns as a surface."""

from collections.abc import Mapping
from typing import Any

import plotly.graph_objects as go

from lindemo.inputs import read_features, read_raw
from lindemo.inputs.tables import listing
from lindemo.kit import colors, marks
from lindemo.live.markup import plain
from lindemo.models.domain import Domain, check_grid_points, free_columns
from lindemo.models.model import read_model, x_columns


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
) -> Any:
    """Evaluate a model on an even grid over the range of X, of shape (n, 2), as a `go.Surface`.

    `f` is a fitted regressor, its `predict`, or a function from an (m, 2) array to (m,) or (m, 1).
    With `sliders`, the result is a demo that calls `f(X, name=value, ...)` as they move, and shows
    the MSE if `y` is given.

    >>> X = [[0, 0], [1, 10]]
    >>> make_surface(lambda X: X[:, 0] + X[:, 1], X, grid_points=2).z.tolist()
    [[0.0, 1.0], [10.0, 11.0]]
    >>> make_surface(lambda X, a: a * X[:, 1], X, y=[0, 5], sliders={"a": (0, 2, 0.5)}).mse
    12.5
    """
    check_grid_points(grid_points)
    model = read_model(f, "f")
    x = model.choose_x(X, y, x)
    rows = read_features(X, x) if y is None else read_raw(X, y, x)
    table = x_columns(rows, X)
    free = [0, 1] if table.frame.shape[1] == 2 else free_columns(table)
    if len(free) != 2 and not (len(free) == 1 and sliders is not None):
        raise ValueError(
            f"A surface lies over two columns, but there {'is' if len(free) == 1 else 'are'} "
            f"{len(free)}: {listing(map(table.label, free))}. Name two with x=[...], or see a "
            "model of any number with evaluate_model(model, data, y)."
        )
    domain = Domain(table, free, grid_points)
    if sliders is not None:
        # Imported here, as a plain surface should not wait for the widget libraries.
        from lindemo.models.tunable_surface import tunable_surface

        return tunable_surface(model, rows, table, domain, sliders, str(name), color)

    across, along = domain.mesh
    heights = model.predict(domain.grid).reshape(across.shape)
    look: dict[str, Any] = dict(color=color, name=plain(str(name)), opacity=0.6, showlegend=True)
    return go.Surface(marks.surface(across, along, heights, **look))
