"""Run a notebook, and capture each cell's widgets as they stand when it finishes."""

import re
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbconvert.filters.ansi import strip_ansi
from nbformat import NotebookNode

from lindemo.course.kernels import ThisPython

VIEW = "application/vnd.jupyter.widget-view+json"
#: Takes the place of a widget's view. It holds what `capture.describe` gives.
CAPTURED = "application/vnd.lindemo.widget+json"

_CAPTURE = "__import__('importlib').import_module('lindemo.course.export.capture')"


class NotebookError(Exception):
    """A notebook could not be read, or one of its cells failed."""


def read_and_run(path: Path, progress: Callable[[int, int], None]) -> NotebookNode:
    """Return the notebook with fresh outputs, from this Python in the notebook's folder."""
    notebook = _read(path)
    kernel = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=ThisPython())
    # Outputs that come later than the timeout are dropped, and a large figure can be slow.
    runner = NotebookClient(notebook, kernel, iopub_timeout=300, coalesce_streams=True)
    # The kernel echoes to its terminal what it also sends as output.
    quiet = dict(stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    with runner.setup_kernel(cwd=str(path.parent), cleanup_kc=True, **quiet):
        _evaluate(runner, f"{_CAPTURE}.show_figures_as_data()")
        for index, cell in enumerate(notebook.cells):
            progress(index + 1, len(notebook.cells))
            try:
                runner.execute_cell(cell, index)
                _capture_widgets(runner)
            except (CellExecutionError, DeadKernelError, NotebookError) as error:
                raise NotebookError(_failure(cell, index + 1, error)) from None
    return notebook


def _read(path: Path) -> NotebookNode:
    try:
        notebook = nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise NotebookError(f"this is not a readable notebook. {error}") from None
    language = notebook.metadata.get("kernelspec", {}).get("language", "python")
    if language.lower() != "python":
        raise NotebookError(f"only Python notebooks can be exported, and this one is {language}.")
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = []  # A cell that is skipped must not show an earlier run's.
    return notebook


def _capture_widgets(runner: Any) -> None:
    # A cell can update an earlier cell's display, so every cell is searched.
    for cell in runner.nb.cells:
        for output in cell.get("outputs", ()):
            if view := output.get("data", {}).get(VIEW):
                shown = _evaluate(runner, f"{_CAPTURE}.describe({view['model_id']!r})")
                output.data = {CAPTURED: shown["application/json"]}


def _evaluate(runner: Any, expression: str) -> dict[str, Any]:
    """Return an expression's MIME bundle, leaving no trace in the kernel's names or history."""
    request = runner.kc.execute("", silent=True, user_expressions={"value": expression})
    result = runner.wait_for_reply(request)["content"]["user_expressions"]["value"]
    if result["status"] != "ok":
        raise NotebookError(f"{result['ename']}: {result['evalue']}")
    return result["data"]


def _failure(cell: NotebookNode, number: int, error: Exception) -> str:
    """Name the cell, quote the line that failed or else its start, and give the reason."""
    line = None
    if isinstance(error, CellExecutionError):
        reason = f"{error.ename}: {strip_ansi(error.evalue)}"
        if frame := re.search(r"Cell In\[\d+\], line (\d+)", strip_ansi(error.traceback)):
            line = int(frame[1])
    elif isinstance(error, DeadKernelError):
        reason = "The kernel died, perhaps for lack of memory."
    else:
        reason = f"Its widget could not be captured. {error}"
    lines = cell.source.strip().splitlines()
    quoted = "".join(f"    {text}\n" for text in (lines[line - 1 : line] if line else lines[:8]))
    return f"cell {number} failed:\n{quoted}{reason}"
