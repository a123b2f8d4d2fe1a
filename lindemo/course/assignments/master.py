"""A master notebook, read into cells whose text is public, solution or hidden test."""

import ast
import io
import re
import textwrap
import tokenize
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from lindemo.course.assignments import markers

PUBLIC, SOLUTION, HIDDEN = "PUBLIC", "SOLUTION", "HIDDEN TESTS"


@dataclass
class Part:
    """Consecutive lines of one kind, without their markers."""

    kind: str
    lines: list[str] = field(default_factory=list)

    @property
    def indent(self) -> str:
        """The spaces before its first line of text."""
        first = next((line for line in self.lines if line.strip()), "")
        return first[: len(first) - len(first.lstrip())]

    def blank(self) -> str:
        """Give the code that stands in for a solution: its last statement, with no value."""
        try:
            last = ast.parse(textwrap.dedent("\n".join(self.lines))).body[-1]
        except (SyntaxError, IndexError):
            return "..."
        if isinstance(last, ast.Return):
            return "return ..."
        if isinstance(last, ast.Assign | ast.AnnAssign):
            target = last.targets[0] if isinstance(last, ast.Assign) else last.target
            names = target.elts if isinstance(target, ast.Tuple) else [target]
            if all(isinstance(name, ast.Name) for name in names):
                return f"{', '.join(map(ast.unparse, names))} = {', '.join(['...'] * len(names))}"
        return "..."


@dataclass
class Cell:
    """A cell of the master. One that earns marks has a name and points."""

    node: NotebookNode
    where: str  # for messages
    parts: list[Part]
    name: str | None = None
    points: float = 1

    @property
    def is_code(self) -> bool:
        """Whether it is a code cell."""
        return self.node.cell_type == "code"

    def has(self, kind: str) -> bool:
        """Tell whether any of its text is of this kind."""
        return any(part.kind == kind for part in self.parts)

    def text(self, *kinds: str) -> str:
        """Join its text of these kinds."""
        return "\n".join(line for part in self.parts if part.kind in kinds for line in part.lines)

    def student_text(self) -> str:
        """Give its public text, with a blank for each solution."""
        lines = []
        for part in self.parts:
            if part.kind == PUBLIC:
                lines += part.lines
            elif part.kind == SOLUTION:
                lines.append(part.indent + part.blank() if self.is_code else "*Your answer here.*")
        return "\n".join(lines)

    def rewritten(self, source: str, **metadata: Any) -> NotebookNode:
        """Make a new cell like this one. Outputs and metadata may hold answers, so they stay."""
        tags = [tag for tag in self.node.metadata.get("tags", []) if not tag.startswith("nbval")]
        metadata |= {"tags": tags} if tags else {}
        new = getattr(nbformat.v4, f"new_{self.node.cell_type}_cell")
        node = new(source.strip("\n"), metadata=metadata)
        public = self.text(PUBLIC)
        attachments = self.node.get("attachments", {})
        if shown := {k: v for k, v in attachments.items() if f"attachment:{k}" in public}:
            node.attachments = shown
        return node


@dataclass
class Master:
    """A notebook with solutions."""

    name: str
    cells: list[Cell]
    metadata: dict[str, Any]


def read_master(path: Path) -> Master:
    """Read a master notebook, and refuse it if any marker is unclosed or misspelt."""
    try:
        notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ValueError(f"{path} is not a Jupyter notebook.") from None

    cells: list[Cell] = []
    for number, node in enumerate(notebook.cells, start=1):
        first_line = node.source.strip().partition("\n")[0][:40]
        cell = Cell(node, f"{path.name}, cell {number} (it starts {first_line!r})", [])
        try:
            _split(cell)
            _settle_grade(cell, number, taken=[other.name for other in cells])
        except ValueError as error:
            raise ValueError(f"{cell.where}: {error}") from None
        cells.append(cell)
    if not any(cell.has(SOLUTION) for cell in cells):
        raise ValueError(
            f"{path.name} marks no solution, so students would get all of it. "
            "Put each solution between ### BEGIN SOLUTION and ### END SOLUTION."
        )
    kept = {k: v for k, v in notebook.metadata.items() if k in ("kernelspec", "language_info")}
    return Master(path.stem, cells, kept)


def _split(cell: Cell) -> None:
    parts = cell.parts
    parts.append(Part(PUBLIC))
    for line in cell.node.source.replace("\r\n", "\n").split("\n"):
        if cell.is_code and markers.NBVAL.search(line):
            line = markers.NBVAL.sub("", line)
            if not line:
                continue
        inside = parts[-1].kind
        if boundary := markers.BOUNDARY.fullmatch(line):
            verb, kind = boundary.groups()
            if inside != PUBLIC and (verb, kind) != ("END", inside):
                raise ValueError(f"{verb} {kind} comes before END {inside}.")
            if inside == PUBLIC and verb == "END":
                raise ValueError(f"END {kind} has no BEGIN {kind} before it in the cell.")
            parts.append(Part(kind if verb == "BEGIN" else PUBLIC))
        elif cell.is_code and (marked := markers.SOLUTION_LINE.fullmatch(line)):
            if inside == PUBLIC:
                _require_statement(marked[1], cell.text(PUBLIC, SOLUTION, HIDDEN))
                parts += [Part(SOLUTION, [marked[1]]), Part(PUBLIC)]
            else:
                parts[-1].lines.append(marked[1])
        elif grade := markers.GRADE.fullmatch(line):
            if cell.name:
                raise ValueError("a cell can have only one GRADE line.")
            cell.name, cell.points = grade[1], float(grade[2])
        elif markers.resembles_marker(line):
            raise ValueError(
                f"{line.strip()!r} looks like a marker, but is not one. Mend or reword it. The "
                "markers are '### BEGIN SOLUTION', '### END SOLUTION', '# SOLUTION' after code, "
                "'### BEGIN HIDDEN TESTS', '### END HIDDEN TESTS' and '### GRADE name: 2 points'."
            )
        else:
            parts[-1].lines.append(line)
    if parts[-1].kind != PUBLIC:
        raise ValueError(f"BEGIN {parts[-1].kind} has no END {parts[-1].kind} in the cell.")


def _require_statement(code: str, before: str) -> None:
    """Refuse to hide one line of a longer statement, which would show students the rest."""
    without_magics = re.sub(r"(?m)^\s*[%!].*", "", before) + "\n"
    try:
        # The lines before fail to tokenize if they leave a bracket or a statement open.
        list(tokenize.generate_tokens(io.StringIO(without_magics).readline))
        whole = bool(ast.parse(code.strip()).body)
    except (SyntaxError, tokenize.TokenError):
        whole = False
    if not whole:
        raise ValueError(
            f"# SOLUTION hides only its own line, and {code.strip()!r} is not a whole statement. "
            "Put the statement between ### BEGIN SOLUTION and ### END SOLUTION."
        )


def _settle_grade(cell: Cell, number: int, taken: list[str | None]) -> None:
    if cell.node.cell_type == "raw" and (cell.name or len(cell.parts) > 1):
        raise ValueError("markers belong in code or Markdown cells, not in raw ones.")
    if cell.has(HIDDEN) and (cell.has(SOLUTION) or not cell.is_code):
        raise ValueError("hidden tests need a code cell with no solution in it.")
    if cell.name and not cell.is_code and not cell.has(SOLUTION):
        raise ValueError("a Markdown cell with a GRADE line needs a marked solution.")

    # A notebook made with nbgrader's toolbar says these things in its metadata.
    nbgrader = cell.node.metadata.get("nbgrader", {})
    if nbgrader.get("solution") and not cell.has(SOLUTION):
        cell.parts = [Part(SOLUTION, cell.text(PUBLIC, HIDDEN).split("\n"))]
    if nbgrader.get("grade") and not cell.name:
        cell.name, cell.points = nbgrader.get("grade_id"), float(nbgrader.get("points", 1))

    if not cell.name and (cell.has(HIDDEN) or (cell.has(SOLUTION) and not cell.is_code)):
        cell.name = f"cell_{number}"
    if cell.name and cell.name in taken:
        raise ValueError(f"an earlier cell is also graded as {cell.name!r}.")
