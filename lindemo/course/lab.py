"""The `lindemo lab` command: a working copy of the course, open in JupyterLab."""

import argparse
import hashlib
import os
import sysconfig
from pathlib import Path

import nbformat

from lindemo.course.assignments.derive import student_notebooks
from lindemo.datasets import shipped

FIRST = "tutorials/01-tune-by-hand.ipynb"
#: Checksums of all that was ever copied, which tell an outdated file from an edited one.
RECORD = ".lindemo-copied"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "folder",
        metavar="FOLDER",
        nargs="?",
        type=Path,
        default=Path("lindemo-course"),
        help="where to work (default: %(default)s); files that you have edited are kept",
    )
    parser.add_argument("--no-launch", action="store_true", help="only copy the notebooks")
    parser.epilog = "Other options, such as --port=8899 or --no-browser, go to JupyterLab."


def run(args: argparse.Namespace) -> int:
    """Copy the course and, unless told not to, serve it until JupyterLab is shut down."""
    if args.no_launch and args.jupyter_options:
        raise ValueError(f"With --no-launch, {' '.join(args.jupyter_options)} has no meaning.")
    written, kept = copy_course(course_files(), args.folder)
    print(f"The course is in {args.folder.resolve()} ({len(written)} files copied).", flush=True)
    for name in kept:
        print(f"Kept your {name}. For a fresh copy, rename it and run this again.", flush=True)
    if not args.no_launch:
        _launch(args.folder.resolve(), args.jupyter_options)
    return 0


def course_files() -> dict[str, bytes]:
    """Return what a student gets, by relative path. The homework's masters are not among it."""
    source = shipped("notebooks")
    texts = {
        f"{part}/{path.name}": _without_outputs(path)
        for part in ("tutorials", "lectures")
        for path in sorted((source / part).glob("*.ipynb"))
    }
    texts |= {f"homework/{name}": text for name, text in student_notebooks().items()}
    return {name: text.encode() for name, text in texts.items()}


def _without_outputs(path: Path) -> str:
    """Stored outputs would answer a notebook's questions before it asks them."""
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return nbformat.writes(notebook) + "\n"


def copy_course(files: dict[str, bytes], folder: Path) -> tuple[list[str], list[str]]:
    """Write the files that are missing or outdated; return their names, and the edited ones'."""
    if folder.is_file():
        raise NotADirectoryError(f"{folder} is a file. Name a folder for the course.")
    folder.mkdir(parents=True, exist_ok=True)
    record = folder / RECORD
    copied = set(record.read_text("utf-8").splitlines() if record.exists() else ())
    written, kept = [], []
    for name, content in files.items():
        path = folder / name
        present = path.read_bytes() if path.exists() else None
        if present not in (None, content) and _entry(name, present) not in copied:
            kept.append(name)
            continue
        if present != content:
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(content)
            written.append(name)
        copied.add(_entry(name, content))
    record.write_text("".join(f"{line}\n" for line in sorted(copied)), "utf-8")
    return written, kept


def _entry(name: str, content: bytes | None) -> str:
    return f"{hashlib.sha256(content or b'').hexdigest()}  {name}"


def _launch(folder: Path, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    # As if the environment were activated, so that `!pip` and `!lindemo` in a cell are its own.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    ours = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{FIRST}",
        "--ServerApp.kernel_spec_manager_class=lindemo.course.kernels.ThisPython",
        "--allow-root",  # In a container there is often no other user.
    ]
    given = {option.partition("=")[0] for option in options}
    defaults = [option for option in ours if option.partition("=")[0] not in given]
    LabApp.launch_instance([*defaults, *options])  # type: ignore[no-untyped-call]
