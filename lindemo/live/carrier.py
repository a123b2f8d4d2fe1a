"""The model from which a kernel's demos take the front end and, once they show, plotly.js."""

from typing import Any

import ipywidgets
import traitlets
from IPython.core.getipython import get_ipython

from lindemo.live import output
from lindemo.live.bundle import front_end, packed_plotly


class _Carrier(ipywidgets.Widget):
    """It has no view. Saved with a notebook's widgets, it keeps its demos live with no kernel."""

    script = traitlets.Unicode().tag(sync=True)
    plotly = traitlets.Unicode().tag(sync=True)


_carriers: list[_Carrier] = []


def _unattended() -> bool:
    """Whether a tool such as nbconvert runs the cell, so that no page will ask for plotly.js."""
    request = getattr(get_ipython(), "parent_header", {})
    return request.get("content", {}).get("allow_stdin") is False


def carrier() -> _Carrier:
    """Return this kernel's carrier, opening one if there is none or it was closed."""
    if not _carriers or _carriers[0].comm is None:
        _carriers[:] = [_Carrier(script=front_end().source)]
    # A box opens its demos even under static output, which has its own plotly.js.
    if _unattended() and not output.is_static():
        _carriers[0].plotly = packed_plotly()
    return _carriers[0]


def serve(demo: ipywidgets.Widget, request: Any, buffers: Any) -> None:
    """Fill the carrier or, for a page that cannot reach it (Colab, marimo), send a file itself."""
    if request == {"want": "shared plotly"}:
        carrier().plotly = packed_plotly()
    elif request == {"want": "plotly"}:
        demo.send({"plotly": packed_plotly()})
    elif request == {"want": "script"}:
        demo.send({"script": front_end().source})
