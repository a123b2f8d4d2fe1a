"""Record a loop once, however many times it runs."""

import inspect
import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from lindemo.live.formula import (
    REFUSALS,
    Formula,
    NotRecordable,
    Value,
    ancestry,
    as_formula,
    holds_formula,
)
from lindemo.maths.ols import Array

MAX_STEPS = 100_000
MAX_NUMBERS = 5_000_000


def iterate(step: Callable[..., Any], start: Value | Sequence[Value], count: int) -> Any:
    """Apply `step` to an array `count` times, and return every state: shape (count + 1, *shape).

    `step(state)` returns the next state; `step(state, i)` is also told which step this is, from 0.
    It is recorded once, so the page gets no larger with `count`. If no formula is involved, the
    result is a plain array.

    >>> from lindemo import live
    >>> rate = live.Slider("rate", 0, 1, value=0.25)
    >>> live.evaluate(iterate(lambda w: w - rate * 2 * w, 8.0, 3))
    array([8., 4., 2., 1.])
    """
    if isinstance(count, Formula):
        raise TypeError(
            "iterate needs a fixed count. Run the most steps that you need, and pick a state with "
            "the control: iterate(step, start, 100)[steps]."
        )
    first = as_formula(start)
    if not 0 <= operator.index(count) <= MAX_STEPS or count * first.size > MAX_NUMBERS:
        raise ValueError(
            f"iterate takes 0 to {MAX_STEPS:,} steps and keeps at most {MAX_NUMBERS:,} numbers, "
            f"not {count:,} steps of {first.size:,}."
        )
    wanted = [p for p in inspect.signature(step).parameters.values() if p.default is p.empty]
    counts = sum(p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD) for p in wanted) > 1

    def advance(state: Value, i: Value) -> Any:
        after = step(state, i) if counts else step(state)
        after = as_formula(after) if holds_formula(after) else np.array(after, dtype=float)
        if after.shape != first.shape:
            raise ValueError(
                f"The step must return the shape of its state, {first.shape}, not {after.shape}."
            )
        return after

    states = None if holds_formula(start) else _plain(advance, start, count)
    return _recorded(advance, first, count) if states is None else states


def _plain(advance: Callable[[Value, Value], Any], start: Any, count: int) -> Array | None:
    """Run the loop now, or return None as soon as the step turns out to use a formula."""
    states = [np.asarray(start, dtype=float)]
    token = REFUSALS.set(None)  # What is refused here may yet be recorded.
    try:
        for i in range(count):
            states.append(advance(states[-1].copy()[()], i))
            if isinstance(states[-1], Formula):
                return None
    except NotRecordable:
        return None
    finally:
        REFUSALS.reset(token)
    return np.array(states)


def _recorded(advance: Callable[[Value, Value], Any], start: Formula, count: int) -> Formula:
    """Make a node that holds the step as a graph of its own.

    That graph's inputs are the state, the step's number, and then whatever the step reads that
    depends on neither. Those are the node's arguments, so they are worked out once.
    """
    state, index = Formula("state", [], start.shape), Formula("state", [], ())
    result = as_formula(advance(state.copy(), index))
    inside, steps = {id(state), id(index)}, []
    for node in ancestry([result]):
        if any(id(arg) in inside for arg in node.args):
            inside.add(id(node))
            steps.append(node)
    read = [*(arg for node in steps for arg in node.args), result]
    outside = list({id(node): node for node in read if id(node) not in inside}.values())
    inputs = [state, index, *outside]
    place = {id(node): i for i, node in enumerate(inputs + steps)}
    body = [{"op": "input", "shape": node.shape, "args": []} for node in inputs] + [
        {"op": n.op, "shape": n.shape, "args": [place[id(arg)] for arg in n.args], **n.settings}
        for n in steps
    ]
    shape = (count + 1, *start.shape)
    return Formula("iterate", [start, *outside], shape, body=body, result=place[id(result)])
