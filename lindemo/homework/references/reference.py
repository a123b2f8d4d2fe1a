"""A right answer that knows the usual wrong ones, and how to recognise it in another's code."""

import functools
import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import permutations
from numbers import Integral

import numpy as np
from numpy.random import RandomState

from lindemo.homework.answers import numbers
from lindemo.homework.calls import Arguments, Function, outcome
from lindemo.homework.comparison import Comparison
from lindemo.homework.mistake import Mistake
from lindemo.maths.ols import Array

#: A mistake's name, the function that makes it, and its hint.
Slip = tuple[str, Function, str]
Draw = Callable[[RandomState], Arguments]

_ALL: list["Reference"] = []


class Reference:
    """A right function, to call or to give to `check_function`."""

    def __init__(self, function: Function, draw: Draw, slips: tuple[Slip, ...]) -> None:
        functools.update_wrapper(self, function)
        self._function, self._draw, self._slips = function, draw, slips

    def __call__(self, *arguments: object, **options: object) -> object:
        return self._function(*_plain(arguments), **options)

    def cases(self, seed: int = 0, count: int = 4) -> list[Arguments]:
        """Simulate some tuples of arguments. Another seed gives others, as for a hidden test."""
        random = RandomState(seed)
        return [self._draw(random) for _ in range(count)]

    def mistakes(self, *arguments: object) -> list[Mistake]:
        """List the usual mistakes for these arguments, to give to `check_value`."""

        def spot(wrong: Function) -> Callable[[Comparison], bool]:
            def made(a: Comparison) -> bool:
                value = outcome(wrong, _plain(arguments))
                return value is not None and a.equals(np.reshape(numbers(value), a.truth.shape))

            return made

        return [Mistake("value", name, spot(wrong), hint) for name, wrong, hint in self._slips]

    def _orders(self, arguments: Arguments) -> Iterator[Arguments]:
        """Give each order of the arguments in which their dimensions suit the function."""
        wanted = [np.ndim(part) for part in self.cases(count=1)[0]]
        parameters = inspect.signature(self._function).parameters.values()
        if sum(p.default is p.empty for p in parameters) <= len(arguments) <= len(wanted):
            for order in permutations(arguments):
                if [np.ndim(part) for part in order] == wanted[: len(order)]:
                    yield order


def reference(draw: Draw, *slips: Slip) -> Callable[[Function], Reference]:
    """Make a function a Reference, with a maker of its arguments and its usual mistakes."""

    def make(function: Function) -> Reference:
        _ALL.append(Reference(function, draw, slips))
        return _ALL[-1]

    return make


def mistakes_for(right: Function, a: Comparison) -> Iterator[Mistake]:
    """Give the usual mistakes of a Reference, or of any that gives just what `right` gave.

    So an instructor's own ridge gets ridge's hints, whatever the order of its arguments.
    """
    if isinstance(right, Reference):
        yield from right.mistakes(*a.arguments)
        return
    with suppress(TypeError, ValueError):  # References take only numbers.
        arguments = _plain(a.arguments)
        for known in _ALL:
            for order in known._orders(arguments):
                with suppress(TypeError, ValueError):
                    found = np.reshape(numbers(outcome(known, order)), a.truth.shape)
                    if Comparison(found, a.truth, tolerance=a.tolerance).right:
                        yield from known.mistakes(*order)


def _plain(arguments: Arguments) -> Arguments:
    return tuple(part if isinstance(part, Integral) else numbers(part)[()] for part in arguments)


def simulate(random: RandomState, multiple: int = 1) -> tuple[Array, Array]:
    """Make a small design matrix and its y, with a number of rows that is such a multiple."""
    n, d = multiple * random.randint(15 // multiple, 40 // multiple), random.randint(1, 4)
    features = random.normal(random.uniform(0.3, 1, d), random.uniform(0.6, 1.2, d), (n, d))
    X = np.c_[np.ones(n), features]
    return X, X @ random.uniform(1, 4, d + 1) + random.normal(size=n)
