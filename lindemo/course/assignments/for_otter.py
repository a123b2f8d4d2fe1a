"""A master as the source notebook that `otter assign` reads."""

import ast
import builtins
import json

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_raw_cell

from lindemo.course.assignments.master import HIDDEN, PUBLIC, SOLUTION, Cell, Master

# With ok_format, otter would make doctests out of saved outputs.
_CONFIG = """\
# ASSIGNMENT CONFIG
name: {name}
generate: true
export_cell:
  pdf: false
tests:
  ok_format: false"""


def cells(master: Master) -> list[NotebookNode]:
    """Wrap each graded cell, with the answers that lead up to it, in a question block."""
    result = [new_raw_cell(_CONFIG.format(name=json.dumps(master.name)))]
    question: list[NotebookNode] = []
    for cell in master.cells:
        if cell.has(SOLUTION):
            question += _answer(cell)
        elif cell.name:
            question += _block("TESTS", _tests(cell))
        else:
            (question or result).append(cell.rewritten(cell.text(PUBLIC)))
        if cell.name:
            result += _question(cell.name, cell.points, cell.has(SOLUTION), question)
            question = []
    # otter hides solutions only inside a question, even if they earn nothing.
    return result + (_question("not-graded", 0, True, question) if question else [])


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
                part.blank(),
                '"""; # END PROMPT',
            ]
            lines += [f"{part.indent}# BEGIN SOLUTION NO PROMPT", *part.lines]
            lines += [part.indent + line for line in prompt_lines]
    return _block("SOLUTION", [cell.rewritten("\n".join(lines))])


def _tests(cell: Cell) -> list[NotebookNode]:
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
        tests.append(_test(public, False, 0 if cell.has(HIDDEN) else cell.points))
    if cell.has(HIDDEN):
        tests.append(_test(everything, True, cell.points))
    return tests


def _test(code: ast.Module, hidden: bool, points: float) -> NotebookNode:
    # otter fills each parameter with the student's variable of that name.
    names = {node.id for node in ast.walk(code) if isinstance(node, ast.Name)} - set(dir(builtins))
    name = "test_hidden" if hidden else "test_public"
    function = ast.parse(f"def {name}({', '.join(sorted(names))}): pass").body[0]
    assert isinstance(function, ast.FunctionDef)
    function.body = code.body
    return new_code_cell(
        f'""" # BEGIN TEST CONFIG\nhidden: {json.dumps(hidden)}\npoints: {points:g}\n'
        f'""" # END TEST CONFIG\n{ast.unparse(function)}'
    )
