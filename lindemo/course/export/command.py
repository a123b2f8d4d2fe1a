"""The `lindemo export` command."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from lindemo.files import check_replaceable, write_page


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("notebooks", metavar="NOTEBOOK", nargs="+", type=Path)
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        help="the folder, or the one .html file, to write (default: beside each notebook)",
    )
    parser.add_argument("--no-input", action="store_true", help="leave out the code")
    parser.add_argument("--force", action="store_true", help="replace a page that was edited")


def run(args: argparse.Namespace) -> int:
    """Export each notebook. One that fails does not stop the rest, but sets the exit status."""
    pages = _destinations(args.notebooks, args.output)
    if not args.force:
        for page in pages.values():
            check_replaceable(page)

    # nbconvert is slow to import, and neither --help nor a mistyped name should wait for it.
    from lindemo.course.export.execute import NotebookError, read_and_run
    from lindemo.course.export.render import render

    links = {notebook.resolve(): page.resolve() for notebook, page in pages.items()}
    failures = 0
    for path, page in pages.items():
        try:
            with _progress(path) as show:
                notebook = read_and_run(path, show)
        except NotebookError as error:
            print(f"{path}: {error}\n{page} was not written.", file=sys.stderr)
            failures += 1
            continue
        html, problems = render(notebook, path.resolve(), links, show_code=not args.no_input)
        for problem in problems:
            print(f"{path}: {problem}", file=sys.stderr)
        write_page(page, html, overwrite=args.force)
        print(f"Wrote {page} ({page.stat().st_size / 1e6:.1f} MB).", flush=True)
    return 1 if failures else 0


def _destinations(notebooks: list[Path], output: Path | None) -> dict[Path, Path]:
    """Choose each notebook's page, and refuse at once what would fail after a long run."""
    sources: dict[Path, Path] = {}
    for notebook in dict.fromkeys(notebooks):
        if notebook.is_dir():
            raise ValueError(f"{notebook} is a folder. Name its notebooks: {notebook / '*.ipynb'}")
        if not notebook.exists():
            raise FileNotFoundError(f"There is no file {notebook}.")
        if notebook.suffix != ".ipynb":
            raise ValueError(f"{notebook} is not a notebook: its name must end in .ipynb.")
        page = output or notebook.parent
        if page.suffix != ".html" or page.is_dir():
            if page.is_file():
                raise ValueError(f"--output must be a folder or an .html file, not {page}.")
            page /= f"{notebook.stem}.html"
        if page in sources:
            raise ValueError(
                f"{sources[page]} and {notebook} would both be written to {page}. "
                "Export them one at a time, each with its own --output."
            )
        sources[page] = notebook
    return {notebook: page for page, notebook in sources.items()}


@contextmanager
def _progress(path: Path) -> Iterator[Callable[[int, int], None]]:
    """Count the cells: in place in a terminal, and at every tenth in a log."""

    def show(number: int, total: int) -> None:
        if sys.stderr.isatty():
            print(f"\r{path}: cell {number} of {total}", end="", file=sys.stderr, flush=True)
        elif number == 1 or number % 10 == 0:
            print(f"{path}: cell {number} of {total}", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if sys.stderr.isatty():
            print(file=sys.stderr)
