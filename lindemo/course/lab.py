"""The `lindemo lab` command: a working copy of the course, open in JupyterLab."""

import argparse
import hashlib
import os
import sysconfig
from pathlib import Path

import nbformat

from lindemo.course.assignments.derive import student_notebooks
from lindemo.datasets import shipped
from lindemo.files import write_file

#: Jupyter's settings for the course: demos are saved with their notebook, and there is no news.
SETTINGS = Path(__file__).with_name("jupyter")
#: Checksums of all that was ever copied, which tell an outdated file from an edited one.
RECORD = ".lindemo-copied"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "folder",
        metavar="FOLDER",
        nargs="?",
        type=Path,
        help="where to work (default: the course that you are in, or else ./lindemo-course); "
        "files that you have edited are kept",
    )
    parser.add_argument("--no-launch", action="store_true", help="only copy the notebooks")
    parser.epilog = "Other options, such as --port=8899 or --no-browser, go to JupyterLab."


def run(args: argparse.Namespace) -> int:
    """Copy the course and, unless told not to, serve it until JupyterLab is shut down."""
    if args.no_launch and args.jupyter_options:
        raise ValueError(f"With --no-launch, {' '.join(args.jupyter_options)} has no meaning.")
    folder = (args.folder or _usual_folder()).expanduser().resolve()
    files = course_files()
    written, kept = copy_course(files, folder)
    print(f"The course is in {folder} ({len(written)} files copied).", flush=True)
    for name in kept:
        advice = "For a fresh copy, rename it and run this again."
        if name not in files:
            advice = "The course no longer has a file of that name."
        print(f"Kept your {name}. {advice}", flush=True)
    if not args.no_launch:
        _launch(folder, next(iter(files)), args.jupyter_options)
    return 0


def _usual_folder() -> Path:
    here = Path.cwd()
    courses = (folder for folder in (here, *here.parents) if (folder / RECORD).is_file())
    usual = here / "lindemo-course"
    return usual if (usual / RECORD).is_file() else next(courses, usual)


def course_files() -> dict[str, bytes]:
    """Return what a student gets, in order, by relative path. No homework master is among it."""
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
    """Bring a folder up to date, and return the names of the files written and the edited ones."""
    if folder.is_file():
        raise NotADirectoryError(f"{folder} is a file. Name a folder for the course.")
    record = folder / RECORD
    copied = set(record.read_text("utf-8").splitlines() if record.exists() else ())
    copied |= {_entry(name, content) for name, content in files.items()}
    # The record goes first, so that a run that is cut short leaves no file unaccounted for.
    write_file(record, "".join(f"{line}\n" for line in sorted(copied)).encode())
    retired = sorted({line.partition("  ")[2] for line in copied} - {"", *files})
    written, kept = [], []
    for name in [*retired, *files]:
        path = folder / name
        present = path.read_bytes() if path.exists() else None
        if present == files.get(name):
            continue
        if present is not None and _entry(name, present) not in copied:
            kept.append(name)
        elif name in files:
            write_file(path, files[name])
            written.append(name)
        elif path.resolve().is_relative_to(folder.resolve()):
            path.unlink()  # Untouched, and it would stand beside its renamed successor.
    return written, kept


def _entry(name: str, content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()}  {name}"


def _launch(folder: Path, first: str, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    # As if the environment were activated, so that `!pip` and `!lindemo` in a cell are its own.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    settings = [os.environ.get("JUPYTER_CONFIG_PATH"), str(SETTINGS)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, settings))
    ours = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{first}",
        "--ServerApp.kernel_spec_manager_class=lindemo.course.kernels.ThisPython",
        "--allow-root",  # In a container there is often no other user.
    ]
    given = {option.partition("=")[0] for option in options}
    defaults = [option for option in ours if option.partition("=")[0] not in given]
    LabApp.launch_instance([*defaults, *options])  # type: ignore[no-untyped-call]
