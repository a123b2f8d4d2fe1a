"""The check of a student's function against a reference."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from lindemo.homework.answers import Wrong
from lindemo.homework.calls import Arguments, Function, call_student, describe, run
from lindemo.homework.comparison import TOLERANCE, Comparison
from lindemo.homework.feedback import check
from lindemo.homework.mistake import Mistake, Mistakes, read_mistakes
from lindemo.homework.references import Reference, mistakes_for
from lindemo.homework.values import explain
from lindemo.homework.variations import ignored_arguments, misread_arguments, rounding_noise


@check
def check_function(
    function: Function,
    reference: Function,
    cases: Iterable[object] | None = None,
    mistakes: Mistakes = (),
    *,
    tolerance: float = TOLERANCE,
) -> str:
    """Check that a function returns what the reference does for each tuple of arguments.

    `mistakes` gives, for each hint of your own, the wrong function that earns it. One of
    `references` brings its own cases and mistakes.

    >>> check_function(lambda a, b: (a + b) / 2, lambda a, b: a / 2 + b / 2, [(1, 2), (3, 8)])
    ✓ Your function is right on all 2 inputs.
    """
    own = read_mistakes(mistakes)
    if cases is None and isinstance(reference, Reference):
        cases = reference.cases()
    listed = [c if isinstance(c, tuple) else (c,) for c in (() if cases is None else cases)]
    if not listed:
        raise ValueError("cases must list some tuples of arguments, such as [(X, y), (X, 2 * y)].")

    def suspects(a: Comparison) -> Iterator[Mistake]:
        yield from own
        yield from mistakes_for(reference, a)
        yield from ignored_arguments(function, reference, a, listed)

    def judge(a: Comparison) -> None:
        a = replace(a, tolerance=tolerance)
        if not a.right and not (a := replace(a, noise=rounding_noise(reference, a))).right:
            explain(a, suspects(a), misread_arguments(function, reference, a))

    try_cases(function, reference, listed, judge)
    return f"Your function is right on {inputs(len(listed))}."


def try_cases(
    function: Function,
    reference: Function,
    cases: Sequence[Arguments],
    judge: Callable[[Comparison], None],
) -> None:
    """Call both functions on copies of each case, and add to a complaint which case it was."""
    if not callable(function):
        raise Wrong("not a function", "Give the function itself: its name, with no brackets.")
    for number, case in enumerate(cases, start=1):
        truth, may_change = run(reference, case)
        try:
            result = call_student(function, case, may_change, worked=number > 1)
            judge(Comparison(result, truth, case))
        except Wrong as wrong:
            name, hint = wrong.args
            if name not in ("not answered", "no return"):
                hint += f"\nThis showed on input {number} of {len(cases)}: "
                hint += f"{describe(function, case)}."
            raise Wrong(name, hint) from wrong.__cause__


def inputs(count: int) -> str:
    """Say how many inputs were tried."""
    return "its input" if count == 1 else f"all {count} inputs"
