"""A master as the source notebook that `otter assign` reads."""

import ast
import builtins
import json
import re

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell

from lindemo.course.assignments import names
from lindemo.course.assignments.cells import HIDDEN, PUBLIC, SCHEME, SOLUTION, Cell
from lindemo.course.assignments.master import Master

# With ok_format, otter would make doctests out of saved outputs.
_CONFIG = """\
# ASSIGNMENT CONFIG
name: {name}
generate: true
files: {files}
autograder_files: {hidden}
export_cell:
  pdf: false
tests:
  ok_format: false"""


def cells(master: Master) -> list[NotebookNode]:
    """Wrap each graded cell, with the answers that lead up to it, in a question block."""
    config = {"name": master.name, "files": master.files.public, "hidden": master.files.hidden}
    result = [new_raw_cell(_CONFIG.format_map({k: _yaml(v) for k, v in config.items()}))]
    code = [names.parse(cell.text(PUBLIC, SOLUTION)) for cell in master.cells if cell.is_code]
    own = {name for steps in code for step in steps for name, _ in names.set_by(step)}
    built_in = set(dir(builtins)) - own
    question: list[NotebookNode] = []
    for cell in master.cells:
        if cell.has(SOLUTION):
            question += _answer(cell)
        elif cell.is_task:
            question += _task(cell)
        elif cell.name:
            question += _block("TESTS", _tests(cell, built_in))
        else:
            (question or result).append(_kept(cell, cell.text(PUBLIC)))
        if cell.name:
            by_hand = cell.has(SOLUTION) or cell.is_task
            result += _question(cell.name, cell.points, by_hand, question)
            question = []
    # otter hides solutions only inside a question, even if they earn nothing.
    return result + (_question("not-graded", 0, True, question) if question else [])


def _yaml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _kept(cell: Cell, source: str) -> NotebookNode:
    """otter drops a cell that starts with a comment such as "# ignore warnings"."""
    node = cell.rewritten(source)
    if re.match(r"#+\s*ignore", node.source, re.IGNORECASE):
        node.source = "\n" + node.source
    return node


def _task(cell: Cell) -> list[NotebookNode]:
    """Leave room for the work, and give the mark scheme to graders as its solution."""
    room = _block("PROMPT", [new_markdown_cell("*Your answer here.*")])
    scheme = _block("SOLUTION", [new_markdown_cell(cell.text(SCHEME) or "Marked by hand.")])
    return [_kept(cell, cell.text(PUBLIC)), *room, *scheme]


def _question(
    name: str, points: float, manual: bool, inside: list[NotebookNode]
) -> list[NotebookNode]:
    config = f"\nname: {json.dumps(name)}\npoints: {points:g}\nmanual: {json.dumps(manual)}"
    return _block("QUESTION", inside, config)


def _block(kind: str, inside: list[NotebookNode], config: str = "") -> list[NotebookNode]:
    return [new_raw_cell(f"# BEGIN {kind}{config}"), *inside, new_raw_cell(f"# END {kind}")]


def _answer(cell: Cell) -> list[NotebookNode]:
    if not cell.is_code:
        prompt = _block("PROMPT", [cell.rewritten(cell.student_text())])
        return prompt + _block("SOLUTION", [cell.rewritten(cell.text(PUBLIC, SOLUTION))])
    lines = []
    for part in cell.parts:
        if part.kind == PUBLIC:
            lines += part.lines
        else:
            prompt_lines = [
                "# END SOLUTION",
                '""" # BEGIN PROMPT',
                *part.blank,
                '"""; # END PROMPT',
            ]
            lines += [f"{part.indent}# BEGIN SOLUTION NO PROMPT", *part.lines]
            lines += [part.indent + line for line in prompt_lines]
    return _block("SOLUTION", [_kept(cell, "\n".join(lines))])


def _tests(cell: Cell, built_in: set[str]) -> list[NotebookNode]:
    """Give a public test for feedback and, where there is one, a hidden test for the points."""
    try:
        public, everything = ast.parse(cell.text(PUBLIC)), ast.parse(cell.text(PUBLIC, HIDDEN))
    except SyntaxError as error:
        raise ValueError(
            f"{cell.where}: otter's tests must be plain Python: {error.msg}."
        ) from None
    if not everything.body:
        raise ValueError(f"{cell.where}: the cell is graded, but holds no test.")
    tests = []
    if public.body:
        tests.append(_test(public, False, 0 if cell.has(HIDDEN) else cell.points, built_in))
    if cell.has(HIDDEN):
        tests.append(_test(everything, True, cell.points, built_in))
    return tests


def _test(code: ast.Module, hidden: bool, points: float, built_in: set[str]) -> NotebookNode:
    # otter fills each parameter with the student's variable of that name, but `env` with them all.
    used = {node.id for node in ast.walk(code) if isinstance(node, ast.Name)} - built_in
    name = "test_hidden" if hidden else "test_public"
    (function,) = ast.parse(f"def {name}({', '.join(sorted(used))}): env = env.get('env')").body
    assert isinstance(function, ast.FunctionDef)
    function.body = [*(function.body if "env" in used else []), *code.body]
    return new_code_cell(
        f'""" # BEGIN TEST CONFIG\nhidden: {json.dumps(hidden)}\npoints: {points:g}\n'
        f'""" # END TEST CONFIG\n{ast.unparse(function)}'
    )
