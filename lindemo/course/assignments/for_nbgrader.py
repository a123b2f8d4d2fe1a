"""A master as the source notebook that `nbgrader generate_assignment` reads."""

from nbformat import NotebookNode

from lindemo.course.assignments.master import PUBLIC, SOLUTION, Cell, Master


def cells(master: Master) -> list[NotebookNode]:
    """Write each cell with nbgrader's markers and metadata."""
    return [_convert(cell, number) for number, cell in enumerate(master.cells, start=1)]


def _convert(cell: Cell, number: int) -> NotebookNode:
    lines = []
    for part in cell.parts:
        if part.kind == PUBLIC:
            lines += part.lines
            continue
        indent = part.indent if cell.is_code else ""
        # nbgrader's own stub would not say which variable to set.
        if cell.is_code and part.kind == SOLUTION and part.blank() != "...":
            lines.append(f"{indent}# {part.blank()}")
        lines += [f"{indent}### BEGIN {part.kind}", *part.lines, f"{indent}### END {part.kind}"]

    answer = cell.has(SOLUTION)
    if not answer and not cell.name:
        return cell.rewritten("\n".join(lines))
    metadata = {
        "schema_version": 3,
        "grade_id": cell.name or f"answer-{number}",
        "grade": bool(cell.name),
        "solution": answer,
        "locked": not answer,
        "task": False,
        **({"points": cell.points} if cell.name else {}),
    }
    return cell.rewritten("\n".join(lines), nbgrader=metadata)
