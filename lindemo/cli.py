"""The `lindemo` command."""

import argparse
import importlib
import importlib.metadata
import re
import sys
from collections.abc import Sequence

#: Each module has `add_arguments(parser)` and `run(args)`, which returns the exit status.
COMMANDS = {
    "lab": ("lindemo.course.lab", "Copy the course to a folder and open it in JupyterLab."),
    "export": ("lindemo.course.export.command", "Run notebooks into pages that stay live offline."),
    "homework": (
        "lindemo.course.assignments.command",
        "Derive a student's or grader's notebook.",
    ),
}

_JUPYTER_OPTION = re.compile(r"--(ip|port[\w-]*|browser|config|log-level|[\w-]+-dir|\w+\.[\w.]+)")


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        args = parse(words)
        return args.run(args)
    except ModuleNotFoundError as error:
        print(f"lindemo: {_how_to_install(words[0], error)}", file=sys.stderr)
        return 1
    except (OSError, ValueError) as error:
        print(f"lindemo: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("lindemo: interrupted.", file=sys.stderr)
        return 130


def _how_to_install(command: str, error: ModuleNotFoundError) -> str:
    """Name the extra's libraries one by one: lindemo is not on PyPI, so its name will not do."""
    declared = (line.partition(";") for line in importlib.metadata.requires("lindemo") or ())
    needed = [f'"{name.strip()}"' for name, _, marker in declared if "course" in marker]
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return (
        f"`lindemo {command}` needs the course extra ({error}).\n"
        f'In your clone of lindemo, run:\n\n    {python} -m pip install ".[course]"\n\n'
        f"Or, from any folder:\n\n    {python} -m pip install {' '.join(needed)}"
    )


def parse(words: list[str]) -> argparse.Namespace:
    """Read a command line. What `lab` does not know is kept in `jupyter_options`."""
    parser = argparse.ArgumentParser("lindemo", description="Courseware for linear regression.")
    version = f"lindemo {importlib.metadata.version('lindemo')}"
    parser.add_argument("--version", action="version", version=version)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, (path, summary) in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if words[:1] == [name]:  # The others' imports would take a second.
            module = importlib.import_module(path)
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    if words[:1] != ["lab"]:
        return parser.parse_args(words)
    args, unknown = parser.parse_known_args(_with_values_attached(words))
    args.jupyter_options = unknown
    return args


def _with_values_attached(words: list[str]) -> list[str]:
    """Write `--port 8899` as `--port=8899`, or argparse would take 8899 for the folder."""
    joined: list[str] = []
    for word in words:
        if joined and _JUPYTER_OPTION.fullmatch(joined[-1]) and not word.startswith("-"):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined
