"""Reading a master notebook: nothing in it is dropped, or shown to students, by accident."""

import ast
import io
import re
import tokenize
from dataclasses import dataclass
from pathlib import Path

import nbformat

from lindemo.course.assignments import markers, names
from lindemo.course.assignments.cells import HIDDEN, PUBLIC, SCHEME, SOLUTION, Cell, Passage
from lindemo.course.assignments.companions import Companions, find_companions

_MARKERS = (
    "The markers are '### BEGIN SOLUTION', '### END SOLUTION', '# SOLUTION' after code, "
    "'### BEGIN HIDDEN TESTS', '### END HIDDEN TESTS' and '### GRADE name: 2 points'."
)


@dataclass
class Master:
    """A notebook with solutions."""

    name: str
    cells: list[Cell]
    metadata: dict[str, object]
    files: Companions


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
            _refuse_unmarked_secrets(cell)
        except ValueError as error:
            raise ValueError(f"{cell.where}: {error}") from None
        cells.append(cell)
    if not any(cell.has(SOLUTION) for cell in cells):
        raise ValueError(
            f"{path.name} marks no solution, so students would get all of it. "
            "Put each solution between ### BEGIN SOLUTION and ### END SOLUTION."
        )
    _write_blanks(cells)
    kept = {k: v for k, v in notebook.metadata.items() if k in ("kernelspec", "language_info")}
    return Master(path.stem, cells, kept, find_companions(cells, path.parent))


def _split(cell: Cell) -> None:
    parts = cell.parts
    parts.append(Passage(PUBLIC))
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
            parts.append(Passage(kind if verb == "BEGIN" else PUBLIC))
        elif cell.is_code and (marked := markers.SOLUTION_LINE.fullmatch(line)):
            if inside == PUBLIC:
                _require_statement(marked[1], cell.text(PUBLIC, SOLUTION, HIDDEN))
                parts += [Passage(SOLUTION, [marked[1]]), Passage(PUBLIC)]
            else:
                parts[-1].lines.append(marked[1])
        elif grade := markers.GRADE.fullmatch(line):
            if cell.name:
                raise ValueError("a cell can have only one GRADE line.")
            cell.name, cell.points = grade[1].replace(".", "_"), float(grade[2])
        elif tool := markers.foreign_owner(line):
            raise ValueError(
                f"{line.strip()!r} is {tool}'s own syntax, which lindemo does not read. {_MARKERS}"
            )
        elif markers.resembles_marker(line):
            raise ValueError(
                f"{line.strip()!r} looks like a marker, but is not one. Mend or reword it. "
                + _MARKERS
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
    if cell.has(HIDDEN) and (cell.has(SOLUTION) or not cell.is_code or cell.is_task):
        raise ValueError("hidden tests need a code cell with no solution or task in it.")

    if cell.toolbar.get("solution") and not cell.has(SOLUTION):
        cell.parts = [Passage(SOLUTION, cell.text(PUBLIC, HIDDEN, SCHEME).split("\n"))]
    if (cell.toolbar.get("grade") or cell.toolbar.get("task")) and not cell.name:
        cell.name = cell.toolbar.get("grade_id") or f"cell_{number}"
        cell.points = float(cell.toolbar.get("points", 1))

    if cell.is_task and (cell.has(SOLUTION) or not cell.name):
        raise ValueError(
            "a task, or a mark scheme, needs a cell with a GRADE line (or nbgrader's points) and "
            "no solution in it."
        )
    if cell.name and not (cell.is_code or cell.has(SOLUTION) or cell.is_task):
        raise ValueError("a Markdown cell with a GRADE line needs a solution or a mark scheme.")
    if not cell.name and (cell.has(HIDDEN) or (cell.has(SOLUTION) and not cell.is_code)):
        cell.name = f"cell_{number}"
    if cell.name and cell.name in taken:
        raise ValueError(f"an earlier cell is also graded as {cell.name!r}.")


def _refuse_unmarked_secrets(cell: Cell) -> None:
    mend = "Put it between ### BEGIN SOLUTION and ### END SOLUTION, or if it is no secret,"
    public, marked = cell.text(PUBLIC), len(cell.parts) > 1 or cell.has(SOLUTION)
    if not marked and (label := markers.secret_label(cell.node)):
        raise ValueError(f"it is tagged {label!r}, but students would get it. {mend} untag it.")
    for part, following in zip(cell.parts, [*cell.parts[1:], None], strict=True):
        lines = [line for line in part.lines if line.strip()] if part.kind == PUBLIC else []
        # A bare heading just above a marked block labels that block.
        if lines and following and re.fullmatch(r"[\W_]*[a-z]+( tests)?[\W_]*", lines[-1], re.I):
            lines.pop()
        for line in lines:
            if markers.labels_a_secret(line, cell.is_code):
                raise ValueError(
                    f"{line.strip()!r} looks like a solution, a hidden test or a note for staff, "
                    f"and students would get it. {mend} reword it."
                )
    if not marked and markers.gives_an_answer(public, cell.is_code):
        raise ValueError(f"it seems to give an answer, which students would get. {mend} reword it.")


def _write_blanks(cells: list[Cell]) -> None:
    """Give each solution a blank for every name of its that later code, or the prose, asks for."""
    prose = "\n".join(cell.text(PUBLIC) for cell in cells if not cell.is_code)
    wanted = set(re.findall(r"`(\w+)[`(]", prose))
    for part in reversed([part for cell in cells if cell.is_code for part in cell.parts]):
        text = "\n".join(part.lines)
        if part.kind == SOLUTION:
            part.blank = names.blank(text, wanted)
        else:
            wanted.update(re.findall(r"""(?<![\w."'])\w+\b(?!=[^=])""", text))
