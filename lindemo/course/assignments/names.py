"""The variables that a piece of a notebook's code sets."""

import ast
import re
import textwrap
from collections.abc import Iterator


def parse(code: str) -> list[ast.stmt]:
    """Give the statements of some code, passing over IPython's magics; none if it is no Python."""
    for text in code, re.sub(r"(?m)^([ \t]*)[%!].*", r"\1pass", code):
        try:
            return ast.parse(textwrap.dedent(text)).body
        except SyntaxError:
            continue
    return []


def set_by(statement: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """Give each name that a statement sets in its own scope, and the node that sets it.

    >>> [name for name, _ in set_by(parse("if a: lo, hi = [i for i in b]")[0])]
    ['lo', 'hi']
    """
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            yield name, statement
        case ast.Name(id=name, ctx=ast.Store()):
            yield name, statement
        case ast.alias(name=name, asname=alias):
            yield (alias or name).partition(".")[0], statement
        case ast.comprehension() | ast.Lambda():
            pass
        case _:
            for child in ast.iter_child_nodes(statement):
                yield from set_by(child)


def blank(solution: str, wanted: set[str]) -> list[str]:
    """Give the lines that stand in for a solution: what it hands on, with no values.

    That is its last statement and the `wanted` names. Its other variables are the student's affair.

    >>> blank("step = 2\\nlo = w - step\\nhi = w + step", {"lo", "hi"})
    ['lo = ...', 'hi = ...']
    """
    *earlier, last = parse(solution) or [ast.Pass()]
    if isinstance(last, ast.Return):
        return ["return ..."]
    ending: list[str] = []
    if isinstance(last, ast.Assign | ast.AnnAssign):
        target = last.targets[0] if isinstance(last, ast.Assign) else last.target
        parts = target.elts if isinstance(target, ast.Tuple) else [target]
        if all(isinstance(part, ast.Name) for part in parts):
            ending = [ast.unparse(part) for part in parts]

    lines: list[str] = []
    for name, node in {k: v for step in [*earlier, last] for k, v in _assigned(step)}.items():
        if name not in wanted or name in ending:
            continue
        if isinstance(node, ast.FunctionDef):
            lines += [f"def {name}({ast.unparse(node.args)}):", "    return ..."]
        else:
            lines.append(f"{name} = ...")
    if ending:
        lines.append(f"{', '.join(ending)} = {', '.join(['...'] * len(ending))}")
    return lines or ["..."]


def _assigned(statement: ast.stmt) -> list[tuple[str, ast.AST]]:
    """Leave out imports, loop counters, and names such as `total` in `total += e`, set before."""
    passed = {
        id(name)
        for node in ast.walk(statement)
        if isinstance(node, ast.For | ast.AugAssign)
        for name in ast.walk(node.target)
    }
    found = set_by(statement)
    return [(k, v) for k, v in found if id(v) not in passed and not isinstance(v, ast.alias)]
