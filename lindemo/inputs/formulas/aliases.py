"""In a formula's code, an alias stands for each column, so that no name in the data is ever run."""

import ast
import re

from lindemo.inputs.tables import GivenTable

_STRING = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_WORD = re.compile(
    rf"""`(?P<quoted>[^`]*)` | \bQ\(\s*(?P<literal>{_STRING})\s*\) | {_STRING} | %in%
    | (?<![\w.])(?P<name>[^\W\d][\w.]*)(?P<call>\s*\(|\s*=(?!=))?""",
    re.VERBOSE,
)
_ALIAS = re.compile(r"\b_column_(\d+)_\b")


def alias(position: int) -> str:
    """Give the name that stands for a column."""
    return f"_column_{position}_"


def position_of(code: str) -> int | None:
    """Give the position of the column, if this code is nothing but its alias."""
    return int(match[1]) if (match := _ALIAS.fullmatch(code)) else None


def positions_in(code: str) -> list[int]:
    """List the columns that some code reads."""
    return list(dict.fromkeys(map(int, _ALIAS.findall(code))))


def hide(text: str, table: GivenTable) -> str:
    """Put aliases for the columns that a formula names: plainly, in backticks, or as Q("name")."""
    names = {table.name(j) for j in range(table.frame.shape[1])}

    def swap(word: re.Match[str]) -> str:
        if word["quoted"] is not None or word["literal"]:
            name = ast.literal_eval(word["literal"]) if word["literal"] else word["quoted"]
            return alias(table.find(name, "formula"))
        # R's column names have dots, so the longest start that is a column wins over a method.
        parts = (word["name"] or "").split(".")
        for stop in range(len(parts) - bool(word["call"]), 0, -1):
            name = ".".join(parts[:stop])
            if name in names and (name not in ("np", "pd") or len(parts) == 1):
                return alias(table.find(name, "formula")) + word[0][len(name) :]
        return word[0]

    return _WORD.sub(swap, text)


def show(code: str, table: GivenTable, quoted: bool = False) -> str:
    """Put the columns' names back: as they are shown, or as they must be typed."""

    def swap(match: re.Match[str]) -> str:
        name = table.name(int(match[1]))
        return f"`{name}`" if quoted and not name.isidentifier() else name

    return _ALIAS.sub(swap, code)
