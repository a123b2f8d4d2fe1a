"""A master as the source notebook that `nbgrader generate_assignment` reads."""

from nbformat import NotebookNode

from lindemo.course.assignments.cells import PUBLIC, SOLUTION, Cell
from lindemo.course.assignments.master import Master


def cells(master: Master) -> list[NotebookNode]:
    """Write each cell with nbgrader's markers and metadata."""
    if master.files.hidden:
        raise ValueError(
            f"Only hidden tests or solutions use {', '.join(master.files.hidden)}, but nbgrader "
            "hands students every file of an assignment. Write what it holds into those cells or, "
            "if it is no secret, name it in quotes in a public one."
        )
    return [_convert(cell, number) for number, cell in enumerate(master.cells, start=1)]


def _convert(cell: Cell, number: int) -> NotebookNode:
    lines = []
    for part in cell.parts:
        if part.kind == PUBLIC:
            lines += part.lines
            continue
        indent = part.indent if cell.is_code else ""
        # nbgrader's own stub would not say which variables to set.
        lines += [f"{indent}# {line}" for line in part.blank if line != "..."]
        lines += [f"{indent}### BEGIN {part.kind}", *part.lines, f"{indent}### END {part.kind}"]

    answer = cell.has(SOLUTION)
    if not (answer or cell.name or cell.is_locked):
        return cell.rewritten("\n".join(lines))
    unnamed = f"{'answer' if answer else 'locked'}-{number}"
    metadata = {
        "schema_version": 3,
        "grade_id": cell.name or cell.toolbar.get("grade_id") or unnamed,
        "grade": bool(cell.name) and not cell.is_task,
        "solution": answer,
        "locked": not answer,
        "task": cell.is_task,
        **({"points": cell.points} if cell.name else {}),
    }
    return cell.rewritten("\n".join(lines), nbgrader=metadata)
