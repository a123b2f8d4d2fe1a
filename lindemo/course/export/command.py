"""The `lindemo export` command."""

import argparse
import glob
import os
import re
import sys
import tempfile
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import TYPE_CHECKING

from lindemo.course.export.progress import Progress
from lindemo.files import check_replaceable, write_page

if TYPE_CHECKING:  # nbconvert is slow to import: neither --help nor a mistyped name should wait.
    from lindemo.course.export.render import Page

#: Each kernel holds its own copy of the libraries and the data, so more would risk the memory.
_MOST_JOBS = 4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("notebooks", metavar="NOTEBOOK", nargs="*", help="a notebook or a pattern")
    parser.add_argument(
        "-o",
        "--output",
        type=lambda name: Path(name).expanduser(),
        help="the folder, or the one .html file, to write "
        "(default: beside each notebook; with --site, the folder site)",
    )
    parser.add_argument(
        "--site",
        action="store_true",
        help="write a site with an index and one shared runtime, from notebooks or folders; "
        "with none named, from lindemo's own course and a gallery of its demos",
    )
    parser.add_argument("--title", help="the site's title")
    parser.add_argument("--no-input", action="store_true", help="leave out the code")
    parser.add_argument("--force", action="store_true", help="replace a page that was edited")
    parser.add_argument(
        "-j",
        "--jobs",
        type=int,
        help="how many notebooks run at once "
        f"(default: 1; with --site, one a core, up to {_MOST_JOBS})",
    )
    parser.set_defaults(refuse=parser.error)


def run(args: argparse.Namespace) -> int:
    """Export each notebook. One that fails does not stop the rest, but sets the exit status."""
    if not (args.notebooks or args.site):
        args.refuse("name a notebook, or publish lindemo's own course with --site")
    if args.title and not args.site:
        args.refuse("--title is for a --site. A page takes its title from its first heading")
    if args.jobs is not None and args.jobs < 1:
        args.refuse("--jobs must be 1 or more")
    notebooks = _find(args.notebooks, folders=args.site)
    return _export_site(notebooks, args) if args.site else _export_pages(notebooks, args)


def _export_pages(notebooks: list[Path], args: argparse.Namespace) -> int:
    files = _destinations(notebooks, args.output)
    if not args.force:
        for file in files.values():
            check_replaceable(file)
    progress, written = Progress(len(files)), 0
    for path, page in _rendered(files, files, progress, args.jobs or 1, not args.no_input):
        file = write_page(files[path], page.html(), overwrite=args.force)
        progress.say(f"Wrote {file} ({file.stat().st_size / 1e6:.1f} MB).")
        written += 1
    return int(written < len(files))


def _export_site(notebooks: list[Path], args: argparse.Namespace) -> int:
    from lindemo.course.export import shipped
    from lindemo.course.export.site import Site

    folder, show_code = args.output or Path("site"), not args.no_input
    with tempfile.TemporaryDirectory() as scratch:
        if notebooks:
            site = Site(folder, notebooks, args.title, overwrite=args.force)
        else:
            site = shipped.site(folder, Path(scratch), args.title, overwrite=args.force)
        progress = Progress(len(site.notebooks))
        jobs = args.jobs or min(os.cpu_count() or 1, _MOST_JOBS)
        pages = dict(_rendered(site.notebooks, site.links, progress, jobs, show_code))

        if len(pages) < len(site.notebooks):  # The index and the links would have gaps.
            progress.say(f"{folder} is left as it was.", sys.stderr)
            return 1
        for name, page in () if notebooks else shipped.gallery(progress.say, show_code):
            site.add(folder / name, page)
        for path, page in pages.items():
            site.add(site.notebooks[path], page)
        progress.say(site.write())
    return 0


def _rendered(
    files: Mapping[Path, Path],
    links: Mapping[Path, Path],
    progress: Progress,
    jobs: int,
    show_code: bool,
) -> Iterator[tuple[Path, "Page"]]:
    """Run notebooks side by side, say what went wrong, and give the page of each that ran."""
    from lindemo.course.export.execute import NotebookError, Runner
    from lindemo.course.export.render import render

    runner = Runner(show_code, progress.cell)
    links = {source.resolve(): file.resolve() for source, file in links.items()}
    with ThreadPoolExecutor(jobs) as pool:
        runs = {pool.submit(runner, path): path for path in files}
        try:
            for finished in as_completed(runs):
                path = runs.pop(finished)
                progress.finished(path)
                try:
                    page = render(finished.result(), path.resolve(), links, show_code=show_code)
                except NotebookError as error:
                    progress.say(f"{path}: {error}\n{files[path]} was not written.", sys.stderr)
                    continue
                for problem in page.problems:
                    progress.say(f"{path}: {problem}", sys.stderr)
                yield path, page
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            runner.stop()
            progress.clear()


def _find(names: list[str], *, folders: bool) -> list[Path]:
    """Return the notebooks that are named. Windows leaves `~` and patterns to the program."""
    found: dict[Path, Path] = {}
    for name in names:
        path = Path(name).expanduser()
        pattern = str(path)
        if path.is_dir() and not folders:
            raise ValueError(f"{path} is a folder. Name its notebooks: {path / '*.ipynb'}")
        if path.is_dir():
            pattern = str(Path(glob.escape(pattern), "**", "*.ipynb"))
        # Unlike Path.glob, this takes an absolute pattern and passes over .ipynb_checkpoints.
        matches = [path] if path.is_file() else glob.glob(pattern, recursive=True)  # noqa: PTH207
        if not matches:
            raise FileNotFoundError(f"There is no file {pattern}.")
        for match in sorted(map(Path, matches), key=_reading_order):
            if match.suffix != ".ipynb":
                raise ValueError(f"{match} is not a notebook: its name must end in .ipynb.")
            found.setdefault(match.resolve(), match)
    return list(found.values())


def _reading_order(path: Path) -> list[str]:
    """Put week 2 before week 10."""
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(20), part) for part in path.parts]


def _destinations(notebooks: list[Path], output: Path | None) -> dict[Path, Path]:
    """Choose each notebook's page, and refuse at once what would fail after a long run."""
    sources: dict[Path, Path] = {}
    for notebook in notebooks:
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
