"""Which parts of a cell are published, and the guard that keeps hidden code out of the rest."""

from collections.abc import Iterable, Mapping
from typing import Any

#: Takes the place of a hidden line that an output would quote.
STAND_IN = "# (code not shown)"
#: A shorter line of code, such as `x`, is found inside other text by chance.
_TELLING = 10

Cell = Mapping[str, Any]


def tags_of(cell: Cell) -> set[str]:
    """Return a cell's tags, with those that another tag or a setting in JupyterLab implies."""
    tags = {tag.replace("_", "-") for tag in cell["metadata"].get("tags", ())}
    folded = cell["metadata"].get("jupyter", {})
    if tags & {"remove-cell", "notebook-only"}:
        tags |= {"remove-input", "remove-output"}
    if "hide-cell" in tags or folded.get("source_hidden"):
        tags.add("hide-input")
    if "hide-cell" in tags or folded.get("outputs_hidden"):
        tags.add("hide-output")
    return tags


def is_hidden(cell: Cell, show_code: bool) -> bool:
    """Tell whether a cell's source must stay out of the page."""
    return "remove-input" in tags_of(cell) or not (show_code or cell["cell_type"] == "markdown")


class Censor:
    """Takes hidden lines out of warnings and errors.

    The kernel forgets a hidden cell's code, but another process or a file can still quote it.

    >>> cell = dict(cell_type="code", metadata={}, source="%%bash\\nfetch --key 1234")
    >>> Censor([cell], show_code=False)("Failed.\\nCommand 'fetch --key 1234' gave 1")
    'Failed.\\n# (code not shown)'
    """

    def __init__(self, cells: Iterable[Cell], show_code: bool) -> None:
        lines: dict[bool, set[str]] = {True: set(), False: set()}
        for cell in cells:
            if cell["cell_type"] == "code":
                lines[is_hidden(cell, show_code)] |= set(map(str.strip, cell["source"].split("\n")))
        self._whole = lines[True] - lines[False] - {""}
        telling = {line for line in self._whole if len(line) >= _TELLING}
        self._within = telling | {repr(line.encode())[2:-1] for line in telling}

    def __call__(self, text: str) -> str:
        return "\n".join(STAND_IN if self._quotes(line) else line for line in text.split("\n"))

    def _quotes(self, line: str) -> bool:
        return line.strip() in self._whole or any(code in line for code in self._within)
