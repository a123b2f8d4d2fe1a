"""From one master: the student's notebook, or a grader's source."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from lindemo.course.assignments import for_nbgrader, for_otter
from lindemo.course.assignments.master import Master, read_master
from lindemo.datasets import shipped


def _student_cells(master: Master) -> list[NotebookNode]:
    cells = [cell for cell in master.cells if cell.student_text().strip() or not cell.name]
    return [cell.rewritten(cell.student_text()) for cell in cells]


FORMATS = {"plain": _student_cells, "otter": for_otter.cells, "nbgrader": for_nbgrader.cells}


def derive(path: Path, format: str = "plain") -> str:
    """Give the text of the notebook that a master becomes in one of the FORMATS."""
    return _notebook(read_master(path), format)


def derive_files(path: Path, format: str) -> tuple[bytes, dict[str, bytes], list[str]]:
    """Give the notebook, the files to put beside it, and the named paths that stay behind."""
    master = read_master(path)
    notebook, files = _notebook(master, format).encode(), master.files
    names = files.public if format == "plain" else [*files.public, *files.hidden]
    return notebook, {name: (path.parent / name).read_bytes() for name in names}, files.left


def _notebook(master: Master, format: str) -> str:
    if format != "plain" and not any(cell.name for cell in master.cells):
        raise ValueError(
            f"{master.name} has nothing to grade. Start each cell of tests with a line such as "
            "### GRADE weights: 2 points"
        )
    cells = FORMATS[format](master)
    # nbformat's ids are random, and the same master must always give the same bytes.
    for number, cell in enumerate(cells, start=1):
        cell.id = f"cell-{number}"
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells, metadata=master.metadata)) + "\n"


def shipped_masters() -> list[Path]:
    """List the masters that come with lindemo."""
    return sorted((shipped("notebooks") / "homework" / "masters").glob("*.ipynb"))


def student_notebooks() -> dict[str, str]:
    """Give the file name and the text of each shipped assignment, as a student gets it."""
    return {path.name: derive(path) for path in shipped_masters()}
