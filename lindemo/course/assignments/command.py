"""The `lindemo homework` command."""

import argparse
from pathlib import Path

from lindemo.course.assignments.derive import FORMATS, derive_files, shipped_masters
from lindemo.files import write_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    names = ", ".join(path.stem for path in shipped_masters())
    parser.add_argument(
        "master", metavar="MASTER", help=f"a notebook with marked solutions, or one of: {names}"
    )
    parser.add_argument(
        "--format",
        choices=list(FORMATS),
        default="plain",
        help="plain is the student's notebook (the default); the others are a grader's source",
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        help="the notebook or folder to write (default: the folder student, otter or nbgrader)",
    )
    parser.add_argument("--force", action="store_true", help="overwrite a file that differs")


def run(args: argparse.Namespace) -> int:
    """Derive one notebook from a master, with the files that it reads, and say where they went."""
    master = _find(args.master)
    notebook, companions, left = derive_files(master, args.format)

    output = (
        args.output or Path("student" if args.format == "plain" else args.format)
    ).expanduser()
    if output.suffix != ".ipynb":
        output /= master.name
    if output.exists() and output.samefile(master):
        raise ValueError(f"{output} is the master itself. Choose another --output.")
    files = {output.parent / name: content for name, content in companions.items()}
    files[output] = notebook
    changed = [path for path in files if not path.is_file() or path.read_bytes() != files[path]]
    for path in changed:
        if path.exists() and not args.force:
            raise FileExistsError(
                f"{path} exists and differs from the new version. "
                "Choose another --output, or overwrite it with --force."
            )
    for path in changed:
        write_file(path, files[path])

    warning = "" if args.format == "plain" else f" It holds solutions: give it to {args.format}."
    print(f"Wrote {output}.{warning}")
    if companions:
        print(f"With it go {', '.join(companions)}.")
    if left:
        print(
            f"Not copied, though the master names them: {', '.join(left)}. A file goes too if it "
            "is in the master's folder, is no notebook or output of a solution, and has its whole "
            "path in quotes in a cell."
        )
    return 0


def _find(name: str) -> Path:
    if (path := Path(name).expanduser()).is_file():
        return path
    masters = {path.stem: path for path in shipped_masters()}
    if name in masters:
        return masters[name]
    raise FileNotFoundError(f"There is no file {name}. The shipped masters: {', '.join(masters)}.")
