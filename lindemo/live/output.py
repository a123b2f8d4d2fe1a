"""Whether a notebook shows demos as widgets, or as plain HTML for a published page."""

import os
from typing import Literal

from IPython.core.getipython import get_ipython

from lindemo.live import page

Output = Literal["widget", "static"]

_chosen: dict[str, str] = {}


def _checked(output: str, where: str) -> str:
    if output not in ("widget", "static"):
        raise ValueError(f'{where} must be "widget" or "static", not {output!r}.')
    return output


def set_output(output: Output) -> None:
    """Show later demos as widgets, or as "static" HTML that is live with no kernel or network.

    Choose "static" in a notebook that nbconvert, Quarto or Sphinx will publish. Until this is
    called, the environment variable `LINDEMO_OUTPUT` decides, and the default is "widget".

    >>> set_output("static")
    >>> set_output("widget")
    """
    _chosen["by the notebook"] = _checked(output, "The output")


def insist(output: Output) -> None:
    """Fix the output, whatever the notebook says: for a tool that reads the demos itself."""
    _chosen["by a tool"] = output


def is_static() -> bool:
    chosen = _chosen.get("by a tool") or _chosen.get("by the notebook")
    chosen = chosen or _checked(os.environ.get("LINDEMO_OUTPUT") or "widget", "LINDEMO_OUTPUT")
    return chosen == "static"


def _claim_plotly() -> bool:
    """Whether this output is to hold plotly.js: the first does, and any that replaces it."""
    if not (shell := get_ipython()):
        return True
    request = getattr(shell, "parent_header", {})
    cell, run = request.get("metadata", {}).get("cellId"), request.get("msg_id")
    # Quarto keeps a kernel for the next render and clears only its variables, so this is one.
    holder = shell.user_ns.get("_lindemo_plotly")
    if holder and not (cell and cell == holder["cell"] and run != holder["run"]):
        return False
    shell.push({"_lindemo_plotly": {"cell": cell, "run": run}}, interactive=False)
    return True


def static_html(body: str, *, plotly: bool = True) -> str:
    """Return demos as one output, which works even if all the notebook's others are left out.

    `body` holds each demo's `page.place`. Without `plotly`, plotly.js is left to a later output.
    """
    html = page.fragment(body)
    return html + page.plotly_tag() if plotly and page.has_plot(html) and _claim_plotly() else html
