"""The panel in which any models' curves or surfaces lie over the data."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lindemo import kit, live
from lindemo.maths.ols import Array
from lindemo.models.domain import Domain


def overlay(
    domain: Domain,
    traces: Sequence[kit.Trace | None],
    y_name: str,
    y: Array,
    sheets: Sequence[Array],
    **options: Any,
) -> live.Panel:
    """Plot traces over a domain, with room for the heights `y` and the `sheets` on its grid.

    The camera faces the last sheet.
    """
    # One wild corner of a sheet must not squash the data flat.
    low, high = kit.padded(y, margin=0.7)
    spans = [*map(kit.padded, domain.axes), kit.padded(y, np.clip(sheets, low, high))]
    titles = [*domain.names, y_name]
    options |= {a: dict(title=t, range=s) for a, t, s in zip("xyz", titles, spans, strict=False)}
    if len(domain.axes) == 2:
        sheet = np.nan_to_num(sheets[-1], posinf=0, neginf=0).reshape(domain.mesh[0].shape)
        rise = [np.mean(sheet[:, -1] - sheet[:, 0]), np.mean(sheet[-1] - sheet[0])]
        options["layout"] = {"scene": {"camera": kit.camera(np.array(rise))}}
    description = f"{y_name} against {' and '.join(domain.names)}, with the predictions"
    return live.Panel(traces, name="fit", description=description, **options)
