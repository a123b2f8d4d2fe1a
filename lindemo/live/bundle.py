"""plotly.js and the front end, packed once per kernel and shared by every demo."""

import base64
import gzip
import hashlib
import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import ipywidgets
import traitlets
from plotly.offline import get_plotlyjs

FRONT_END = Path(__file__).parent / "js"
LOADER = (FRONT_END / "loader.js").read_text("utf-8")


class Bundle(NamedTuple):
    version: str
    data: str


@cache
def bundle() -> Bundle:
    """Return the files that `js/loader.js` unpacks, as gzipped JSON in base64."""
    files = {path.name: path.read_text("utf-8") for path in sorted(FRONT_END.glob("*.[jc]s*"))}
    # Level 2 is within a fifth of the best size, in a quarter of the time.
    packed = gzip.compress(json.dumps({**files, "plotly": get_plotlyjs()}).encode(), 2, mtime=0)
    return Bundle(hashlib.sha256(packed).hexdigest()[:16], base64.b64encode(packed).decode())


class _Carrier(ipywidgets.Widget):
    """A model with no view, from which the page's demos take the bundle."""

    data = traitlets.Unicode().tag(sync=True)


_carriers: list[_Carrier] = []


def carrier_id() -> str:
    """Return the id of this kernel's carrier, opening one if there is none or it was closed."""
    if not _carriers or _carriers[0].comm is None:
        _carriers[:] = [_Carrier(data=bundle().data)]
    return _carriers[0].model_id
