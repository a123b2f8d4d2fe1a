"""Turns a lesson's steps into what `js/lesson.js` plays: for each, what is hidden, set and said."""

from collections.abc import Mapping, Sequence
from typing import Any

from lindemo.live.cast import Cast, Member, suggestion
from lindemo.live.controls import Control, action
from lindemo.live.formula import as_formula
from lindemo.live.lesson import Guess, Question, Settings, Step, Task, dropped_before
from lindemo.live.text import Number, as_text, condition


def script(
    steps: Sequence[Step],
    cast: Cast,
    controls: Mapping[str, Control],
    original: Sequence[Step] = (),
) -> list[dict[str, Any]]:
    """Describe each step for the page. An error in one says which.

    A step that is kept from the `original` lesson still gets what its dropped forerunners showed.
    """
    writer = _Writer(cast, controls)
    scenes = []
    for number, (step, dropped) in enumerate(
        zip(steps, dropped_before(steps, original), strict=True), 1
    ):
        try:
            for earlier in dropped:
                writer.pass_over(earlier)
            scenes.append(writer.scene(step))
        except (TypeError, ValueError) as error:
            kind = TypeError if isinstance(error, TypeError) else ValueError
            raise kind(f"In step {number} of the lesson: {error}") from None
    writer.fill_in_hidden()
    return scenes


class _Writer:
    def __init__(self, cast: Cast, controls: Mapping[str, Control]) -> None:
        self.cast, self.controls = cast, controls
        #: Whether each member that has been mentioned is on show by now.
        self.shown: dict[Member, bool] = {}
        #: Those that were there before any step mentioned them.
        self.opening = {member: member.is_scenery for member in cast.members}
        self.moments: list[tuple[dict[str, Any], dict[Member, bool]]] = []

    def pass_over(self, step: Step) -> None:
        """Leave on show what a step would have left, without playing it."""
        self._arrange(step)
        if step.ask:
            self._show(step.ask.show)

    def _arrange(self, step: Step) -> list[Member]:
        """Show and hide as a step opens, and return what it points at."""
        pointed = self.cast.find(step.point)
        needed = [*pointed, *([self._panel(step.ask)] if isinstance(step.ask, Guess) else [])]
        self._show(step.show)
        self.shown |= dict.fromkeys(self.cast.find(step.hide), False)
        self.shown |= dict.fromkeys(needed, True)
        return pointed

    def scene(self, step: Step) -> dict[str, Any]:
        pointed = self._arrange(step)
        scene = self._moment(
            text=as_text(step.text),
            point=[member.key for member in pointed],
            set=self._changes(step.set),
            camera=step.camera,
        )
        scene["ask"] = self._ask(step.ask) if step.ask else None
        scene["task"] = self._task(step.task) if step.task else None
        return scene

    def fill_in_hidden(self) -> None:
        """What is on show at the start is known only once every step has been read."""
        for moment, shown in self.moments:
            moment["hidden"] = [m.key for m, on in (self.opening | shown).items() if not on]

    def _show(self, wanted: Any) -> None:
        for member in self.cast.find(wanted):
            if member not in self.shown:
                self.opening[member] = False
            self.shown[member] = True

    def _moment(self, **moment: Any) -> dict[str, Any]:
        self.moments.append((moment, dict(self.shown)))
        return moment

    def _panel(self, guess: Guess) -> Member:
        panels = [member for member in self.cast.find(guess.panel) if member.kind == "panel"]
        if len(panels) != 1 or "scene" in panels[0].spec["layout"]:
            raise ValueError("a Guess needs one 2D panel to be placed on.")
        return panels[0]

    def _ask(self, ask: Question | Guess) -> dict[str, Any]:
        own: dict[str, Any]
        if isinstance(ask, Question):
            options = [as_text(option) for option in ask.options]
            own = {"options": options, "answer": Number(ask.answer).value}
        else:
            truth = [None if at is None else Number(at).value for at in (ask.x, ask.y)]
            own = {"panel": self._panel(ask).key, "truth": truth, "only": ask.only}
        self._show(ask.show)
        return self._moment(**own, why=as_text(ask.why), set=self._changes(ask.set))

    def _task(self, task: Task) -> dict[str, Any]:
        return {
            "done": as_formula(condition(task.done, "a Task's done=")),
            "solution": self._changes(task.solution),
            "praise": as_text(task.praise),
        }

    def _changes(self, settings: Settings) -> list[dict[str, Any]]:
        pairs = settings.items() if isinstance(settings, Mapping) else settings or ()
        return action([self._by_object(pair) for pair in pairs])

    def _by_object(self, pair: Any) -> Any:
        if not (isinstance(pair, tuple | list) and pair and isinstance(name := pair[0], str)):
            return pair
        if name not in self.controls:
            hint = suggestion(name, self.controls)
            raise ValueError(f"this demo has no control named {name!r}. {hint}")
        return self.controls[name], *pair[1:]
