"""The `lindemo homework` command."""

import argparse
from pathlib import Path

from lindemo.course.assignments.derive import FORMATS, derive, shipped_masters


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
    """Derive one notebook from a master, and say where it went."""
    master = _find(args.master)
    content = derive(master, args.format).encode()

    output = args.output or Path("student" if args.format == "plain" else args.format)
    if output.suffix != ".ipynb":
        output /= master.name
    if output.exists():
        if output.samefile(master):
            raise ValueError(f"{output} is the master itself. Choose another --output.")
        if output.read_bytes() != content and not args.force:
            raise FileExistsError(
                f"{output} exists and differs from the new version. "
                "Choose another --output, or overwrite it with --force."
            )
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_bytes(content)
    warning = "" if args.format == "plain" else f" It holds solutions: give it to {args.format}."
    print(f"Wrote {output}.{warning}")
    return 0


def _find(name: str) -> Path:
    if Path(name).is_file():
        return Path(name)
    masters = {path.stem: path for path in shipped_masters()}
    if name in masters:
        return masters[name]
    raise FileNotFoundError(f"There is no file {name}. The shipped masters: {', '.join(masters)}.")
