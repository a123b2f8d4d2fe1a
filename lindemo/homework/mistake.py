"""One way to get an answer wrong, and what to say about it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from lindemo.homework.calls import outcome
from lindemo.homework.comparison import Comparison

KINDS = ("design", "weights", "predictions", "mse", "value")


@dataclass(frozen=True)
class Mistake:
    """One way to get one kind of answer wrong: design, weights, predictions, mse or value.

    >>> Mistake("value", "percent", lambda a: a.equals(100 * a.truth), "Give a share.").name
    'percent'
    """

    kind: str
    name: str
    spot: Callable[[Any], object]  # given an Attempt, or for a value a Comparison
    hint: str

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise ValueError(f"kind must be one of {', '.join(KINDS)}, not {self.kind!r}.")


#: An instructor's own mistakes: for each hint, the wrong value or function that earns it.
Mistakes = Mapping[str, object] | Iterable[Mistake | tuple[str, object]]


def giving(wrong: object, name: str, hint: str) -> Mistake:
    """Make the mistake of giving this value, or what this function gives for the arguments."""

    def spot(a: Comparison) -> bool:
        return a.equals(outcome(wrong, a.arguments) if callable(wrong) else wrong)

    return Mistake("value", name, spot, hint)


def read_mistakes(mistakes: Mistakes) -> list[Mistake]:
    """Read the `mistakes` argument of a check."""
    found = []
    for item in mistakes.items() if isinstance(mistakes, Mapping) else mistakes:
        match item:
            case Mistake(kind="value"):
                found.append(item)
            case (str(hint), wrong):
                found.append(giving(wrong, hint, hint))
            case _:
                raise TypeError(
                    'mistakes must be {"hint": wrong value or function, ...}, or a list of '
                    'Mistake("value", name, spot, hint).'
                )
    return found
