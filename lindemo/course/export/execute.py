"""Run notebooks, and capture their widgets as Run All leaves them."""

import re
import subprocess
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from queue import Empty
from typing import Any

import nbformat
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import ensure_event_loop, run_sync
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbconvert.filters.ansi import strip_ansi
from nbformat import NotebookNode

from lindemo.course.export.cells import is_hidden, tags_of
from lindemo.course.kernels import ThisPython
from lindemo.course.saving import VIEW

#: Takes the place of a widget's view. It holds what `capture.describe` gives.
CAPTURED = "application/vnd.lindemo.widget+json"

_CAPTURE = "__import__('importlib').import_module('lindemo.course.export.capture')"


class NotebookError(Exception):
    """A notebook could not be read, or one of its cells failed."""


class Runner:
    """Runs notebooks from any number of threads, each on this Python and in its own folder."""

    def __init__(self, show_code: bool, progress: Callable[[Path, int, int], None]) -> None:
        self._show_code, self._progress = show_code, progress
        self._kernels: list[AsyncKernelManager] = []
        self._stopped = False

    def __call__(self, path: Path) -> NotebookNode:
        """Return the notebook with fresh outputs."""
        notebook = read(path)
        kernel = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=ThisPython())
        self._kernels.append(kernel)
        # Outputs that come later than the timeout are dropped, and a large figure can be slow.
        client = NotebookClient(notebook, kernel, iopub_timeout=300, coalesce_streams=True)
        client.startup_timeout = 300
        # The kernel echoes to its terminal what it also sends as output.
        quiet = dict(stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        with (
            closing(ensure_event_loop()),  # nbclient would leave this thread's open.
            client.setup_kernel(cwd=str(path.parent), cleanup_kc=True, **quiet),
        ):
            _keep_looking(client)
            _evaluate(client, f"{_CAPTURE}.prepare()")
            for index, cell in enumerate(notebook.cells):
                if self._stopped:
                    raise NotebookError("interrupted.")
                self._progress(path, index + 1, len(notebook.cells))
                with _blaming(cell, index):
                    self._run_cell(client, cell, index)
            for index, cell in enumerate(notebook.cells):
                if "remove-output" not in tags_of(cell):
                    with _blaming(cell, index):
                        _capture_widgets(client, cell.get("outputs", ()))
        return notebook

    def stop(self) -> None:
        """End every run at once. Ctrl+C does not reach a kernel, which has its own session."""
        self._stopped = True
        for kernel in self._kernels:
            if kernel.provisioner and kernel.has_kernel:
                run_sync(kernel.provisioner.kill)()

    def _run_cell(self, client: Any, cell: NotebookNode, index: int) -> None:
        if cell.cell_type == "code":
            _evaluate(client, f"{_CAPTURE}.conceal_source({is_hidden(cell, self._show_code)})")
            client.execute_cell(cell, index)


def _keep_looking(client: Any) -> None:
    """Look for a cell's reply again and again, rather than wait to be woken by it.

    nbclient sends an Output widget its contents on the socket where the reply is due. If the two
    cross, the send uses up the socket's one signal, and nbclient would wait for ever.
    """
    channel = client.kc.shell_channel
    receive = channel.get_msg

    async def get_msg(timeout: float | None = None) -> Any:
        while timeout is None:
            with suppress(Empty):
                return await receive(timeout=0.2)
        return await receive(timeout=timeout)

    channel.get_msg = get_msg


@contextmanager
def _blaming(cell: NotebookNode, index: int) -> Iterator[None]:
    try:
        yield
    except (CellExecutionError, DeadKernelError, NotebookError) as error:
        raise NotebookError(_failure(cell, index + 1, error)) from None


def read(path: Path) -> NotebookNode:
    """Return a Python notebook with no outputs."""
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


def _capture_widgets(client: Any, outputs: Iterable[dict[str, Any]]) -> None:
    for output in outputs:
        if view := output.get("data", {}).get(VIEW):
            shown = _evaluate(client, f"{_CAPTURE}.describe({view['model_id']!r})")
            output["data"] = {CAPTURED: shown["application/json"]}
            _capture_widgets(client, _outputs_within(output["data"][CAPTURED]))


def _outputs_within(widget: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield from widget.get("outputs", ())
    for child in widget.get("children", ()):
        yield from _outputs_within(child)


def _evaluate(client: Any, expression: str) -> dict[str, Any]:
    """Return an expression's MIME bundle, leaving no trace in the kernel's names or history."""
    request = client.kc.execute("", silent=True, user_expressions={"value": expression})
    result = client.wait_for_reply(request)["content"]["user_expressions"]["value"]
    if result["status"] != "ok":
        raise NotebookError(f"{result['ename']}: {result['evalue']}")
    return result["data"]


def _failure(cell: NotebookNode, number: int, error: Exception) -> str:
    """Name the cell, quote the line that failed or else its start, and give the reason."""
    line = None
    if isinstance(error, CellExecutionError):
        # The kernel's reply does not name an error that came of showing the cell's value.
        shown = [output for output in cell.outputs if output.output_type == "error"]
        cause = shown[-1] if shown else error
        reason = f"{cause.ename}: {strip_ansi(cause.evalue)}"
        if frame := re.search(r"Cell In\[\d+\], line (\d+)", strip_ansi(error.traceback)):
            line = int(frame[1])
    elif isinstance(error, DeadKernelError):
        reason = "The kernel died, perhaps for lack of memory."
    else:
        reason = f"Its widget could not be captured. {error}"
    lines = cell.source.strip().splitlines()
    quoted = "".join(f"    {text}\n" for text in (lines[line - 1 : line] if line else lines[:8]))
    return f"cell {number} failed:\n{quoted}{reason}"
