"""The files beside a master that it reads or shows, and so must go with it."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from lindemo.course.assignments.cells import HIDDEN, PUBLIC, SOLUTION, Cell

_QUOTED = re.compile(r"""(["'`])([^"'`\n]{1,200})\1""")
_LINKED = re.compile(r"\]\(\s*(?:<([^>\n]+)>|([^)\s]+))")
_IMPORTED = re.compile(r"^\s*(?:from|import|%run)\s+(\w+)", re.MULTILINE)
_WRITES = re.compile(
    r"\b(save\w*|write\w*|dump|to_(csv|json|excel|parquet|pickle|html))\(|\bopen\(.*[\"'][wax]b?[\"']"
)


@dataclass(frozen=True)
class Companions:
    """Paths within the master's folder."""

    public: list[str]
    hidden: list[str]  # named only by hidden tests, or imported only by solutions
    left: list[str]  # named, but not safe to hand on: folders, notebooks, outputs, outside files


def find_companions(cells: list[Cell], folder: Path) -> Companions:
    """Find the files that the cells name."""
    public: set[str] = set()
    hidden: set[str] = set()
    for cell in cells:
        public.update(_names(cell.text(PUBLIC), modules=True))
        hidden.update(_names(cell.text(HIDDEN), modules=True))
    # Students need the data that a solution reads, but not its helpers, or what it writes.
    solved = "\n".join(cell.text(SOLUTION) for cell in cells if cell.is_code)
    written = set(_names("\n".join(filter(_WRITES.search, solved.split("\n"))), modules=False))
    public = (public | set(_names(solved, modules=False))) - written
    hidden = (hidden | set(_names(solved, modules=True))) - written

    # os.path's tests, unlike Path's, take any string: most of these are no paths at all.
    files = {name for name in public | hidden | written if os.path.isfile(folder / name)}  # noqa: PTH113
    inside = {name for name in files if not Path(name).anchor and ".." not in Path(name).parts}
    # Another notebook may be a master too.
    taken = {name for name in inside if not name.endswith(".ipynb")} - written
    folders = {
        str(place)
        for name in (public | hidden) - files
        for place in [PurePosixPath(name), PurePosixPath(name).parent]
        if place.name not in ("", "..") and os.path.isdir(folder / place)  # noqa: PTH112
    }
    unused = {place for place in folders if not any(f.startswith(f"{place}/") for f in files)}
    return Companions(
        sorted(taken & public), sorted(taken - public), sorted(files - taken | unused)
    )


def _names(text: str, modules: bool) -> Iterator[str]:
    """Give whatever in a text might be a path."""
    for line in text.split("\n"):
        quoted = [match[2] for match in _QUOTED.finditer(line)]
        # Neighbours may be joined, as in Path("data") / "flats.csv".
        found = ["/".join(quoted[i : i + k]) for i in range(len(quoted)) for k in (1, 2, 3)]
        found += [unquote(bracketed or bare) for bracketed, bare in _LINKED.findall(line)]
        found += [f"{name}.py" for name in _IMPORTED.findall(line) if modules]
        yield from (str(PurePosixPath(re.sub(r"\\+", "/", name))) for name in found)
