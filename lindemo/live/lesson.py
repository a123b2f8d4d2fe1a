"""What a lesson is written in: steps, which may ask for a prediction or set a task."""

import numbers
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

from lindemo.live.controls import Changes
from lindemo.live.text import Words, flattened, is_absent

#: New values for controls: {name: value or formula}, or (control, value or formula) pairs.
Settings = Mapping[str, Any] | Changes | None


@dataclass(eq=False)
class Question:
    """A prediction by choice. `answer` is the right option's position, or a formula for it.

    It is judged as the controls stand when the student answers. Then `show` and `set` happen, and
    `why` explains what is now on the screen.

    >>> question = Question(["It rises", "It falls"], answer=0, why="Every miss has grown.")
    """

    options: Sequence[Words]
    answer: Any
    why: Words = ""
    _: KW_ONLY
    show: Any = ()
    set: Settings = None

    def __post_init__(self) -> None:
        if isinstance(self.options, str) or len(self.options) < 2:
            raise ValueError('A Question needs a list of options: ["It rises", "It falls"].')
        if isinstance(self.answer, str) and self.answer in self.options:
            self.answer = self.options.index(self.answer)
        plain = isinstance(self.answer, numbers.Real | str)
        if plain and self.answer not in range(len(self.options)):
            raise ValueError(
                f"answer is the right option's position, from 0 to {len(self.options) - 1}, "
                f"not {self.answer!r}."
            )


@dataclass(eq=False)
class Guess:
    """A prediction that the student places on a 2D `panel`, where the truth is (`x`, `y`).

    Leave out `x` or `y` to have a level guessed, as a line across the plot. `only="y"` pins the
    guess at the true x, so that only its height is asked for; `only="x"` likewise. The truth is
    taken as the controls stand when the guess is placed. Then `show` and `set` happen.

    >>> guess = Guess("fit", x=20, y=3.02, only="y", why="The line gives 3.02 there.")
    """

    panel: Any
    x: Any = None
    y: Any = None
    why: Words = ""
    _: KW_ONLY
    only: str | None = None
    show: Any = ()
    set: Settings = None

    def __post_init__(self) -> None:
        given = [axis for axis in "xy" if getattr(self, axis) is not None]
        if not given:
            raise ValueError("A Guess needs the truth: give x=, y= or both.")
        if self.only not in (None, *given):
            raise ValueError(f"only must be {' or '.join(map(repr, given))}, not {self.only!r}.")


@dataclass(eq=False)
class Task:
    """Something to do: `done` is a formula that says when, and Show me glides to `solution`.

    >>> from lindemo.live import Slider
    >>> side = Slider("side", 0, 10)
    >>> task = Task(done=side**2 > 80, solution={"side": 9}, praise="Squares grow quickly.")
    """

    done: Any
    solution: Settings
    praise: Words = "Done."

    def __post_init__(self) -> None:
        if not self.solution:
            raise ValueError('A Task needs a solution for Show me, such as {"slope": 2}.')


@dataclass(eq=False)
class Step:
    """One or two sentences of a lesson, and what happens on the screen as they appear.

    `show`, `hide` and `point` take parts, controls and traces, as objects or by name. A panel or
    a trace is there from the start unless a step shows it; all else waits to be shown. One with
    `visible=False` is for the lesson alone. `set` glides controls, and `camera` turns 3D panels.

    >>> step = Step("Lift the line.", show="w0", point="w0", set={"w1": 0})
    """

    text: Words
    _: KW_ONLY
    name: str | None = None
    show: Any = ()
    hide: Any = ()
    point: Any = None
    set: Settings = None
    camera: dict[str, Any] | None = None
    ask: Question | Guess | None = None
    task: Task | None = None
    #: Shared with its copies, so that a reworded step is not taken for a dropped one.
    _origin: object = field(default_factory=object, repr=False)

    def __post_init__(self) -> None:
        if not (is_absent(self.ask) or isinstance(self.ask, Question | Guess)):
            raise TypeError(f"ask= takes a live.Question or a live.Guess, not {self.ask!r}.")
        if not (is_absent(self.task) or isinstance(self.task, Task)):
            raise TypeError(f"task= takes a live.Task(done=, solution=), not {self.task!r}.")

    def reworded(self, text: Words) -> "Step":
        """Return a copy of the step that says something else.

        >>> Step("Drag it.", show="w0").reworded("Faites-la glisser.").show
        'w0'
        """
        return replace(self, text=text)


def dropped_before(steps: Sequence[Step], original: Sequence[Step]) -> list[list[Step]]:
    """For each step, list the original lesson's steps that led up to it and have been left out."""
    kept = {step._origin for step in steps}
    gaps: dict[object, list[Step]] = {}
    gap: list[Step] = []
    for step in original:
        if step._origin in kept:
            gaps[step._origin], gap = gap, []
        else:
            gap.append(step)
    return [gaps.get(step._origin, []) for step in steps]


def as_steps(steps: Any) -> tuple[Step, ...]:
    """Return steps less any that are absent; a bare string is a step that only speaks."""
    found = [Step(step) if isinstance(step, str) else step for step in flattened(steps)]
    for step in found:
        if not isinstance(step, Step):
            raise TypeError(f'A lesson is a list of live.Step("…"), and {step!r} is not one.')
    return tuple(found)
