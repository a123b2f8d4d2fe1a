"""How far an export has got, with several notebooks running at once."""

import shutil
import sys
import threading
from pathlib import Path
from typing import TextIO


class Progress:
    """Counts cells: on one line in a terminal, and at every tenth in a log."""

    def __init__(self, total: int) -> None:
        self._total, self._done = total, 0
        self._running: dict[Path, str] = {}
        self._lock = threading.Lock()

    def cell(self, path: Path, number: int, cells: int) -> None:
        """Show that a notebook has reached a cell."""
        with self._lock:
            self._running[path] = f"{path.name}: cell {number} of {cells}"
            if sys.stderr.isatty():
                self._draw(f"[{self._done}/{self._total}] {', '.join(self._running.values())}")
            elif number == 1 or number % 10 == 0:
                print(f"[{self._done}/{self._total}] {self._running[path]}", file=sys.stderr)

    def finished(self, path: Path) -> None:
        """Count a notebook as done."""
        with self._lock:
            self._done += 1
            self._running.pop(path, None)

    def say(self, line: str, file: TextIO | None = None) -> None:
        """Print a line that stays."""
        with self._lock:
            self.clear()
            print(line, file=file, flush=True)

    def clear(self) -> None:
        """Empty the terminal's line for whatever is printed next."""
        if sys.stderr.isatty():
            self._draw("")

    def _draw(self, line: str) -> None:
        width = shutil.get_terminal_size().columns - 1
        print(f"\r{line:<{width}.{width}}\r", end="", file=sys.stderr, flush=True)
