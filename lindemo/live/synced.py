"""The widget under a demo: one trait for each control, kept in step with the page."""

import contextlib
import threading
import uuid
from collections.abc import Iterator
from typing import Any

import anywidget
import traitlets

from lindemo.live import lifetime, output, page
from lindemo.live.blueprint import Blueprint, answer
from lindemo.live.bundle import front_end, link
from lindemo.live.carrier import carrier, serve
from lindemo.live.controls import Control
from lindemo.live.evaluation import Evaluation
from lindemo.live.state import described

_INTERRUPTED = "Interrupted. Move the control to try again."

# With subshells, the page's messages arrive in another thread than the one that runs cells.
# All demos share one lock, since linked ones change each other.
_LOCK = threading.RLock()


class BadValue(traitlets.TraitError, ValueError):
    """A control was given a value that it cannot hold."""


def checked(control: Control, value: Any) -> Any:
    """Return a value as the control stores it, or raise a BadValue that names the control."""
    try:
        return control.check(value)
    except (TypeError, ValueError) as error:
        named = str(error).startswith(f"{control.name} ")
        raise BadValue(error if named else f"{control.name} cannot be {value!r:.40}.") from None


class _ControlTrait(traitlets.TraitType[Any, Any]):
    def __init__(self, control: Control) -> None:
        super().__init__(control.value)
        self.control = control
        self.tag(
            sync=True,
            to_json=lambda value, demo: control.encode(value),
            from_json=lambda sent, demo: control.decode(sent),
        )

    def validate(self, demo: Any, value: Any) -> Any:
        return checked(self.control, value)

    def set(self, demo: Any, value: Any) -> None:
        with demo._changing():
            super().set(demo, value)


class Synced(anywidget.AnyWidget):
    """Holds a blueprint's controls, and answers its kernel calls for their latest values."""

    _esm = traitlets.Unicode(f"export default {link('loader')};").tag(sync=True)
    _bundle = traitlets.Dict().tag(sync=True)
    _spec = traitlets.Dict().tag(sync=True)
    _answers: Any = traitlets.List().tag(sync=True)
    #: The lesson's step, counted from 1, or 0 while it is closed.
    _step = traitlets.Int().tag(sync=True)
    #: Once that step's question is answered, the page's record of how the controls then stood.
    _asked: Any = traitlets.Dict(default_value=None, allow_none=True).tag(sync=True)

    _depth = 0
    _opened = False

    def __init__(self, plan: Blueprint) -> None:
        self._plan = plan
        # The traits must exist before the comm opens, so that the page gets them in one message.
        traits = {name: _ControlTrait(control) for name, control in plan.controls.items()}
        traitlets.HasTraits.add_traits(self, **traits)
        super().__init__(
            model_id=uuid.uuid4().hex,
            _spec=described(plan),
            _answers=[answer(call, Evaluation()) for call in plan.calls],
        )
        self.observe(self._extend_trails, list(plan.controls))
        self.on_msg(serve)
        self.on_msg(_compare)

    @traitlets.default("_bundle")
    def _addresses(self) -> dict[str, str]:
        version = front_end().version
        return {"carrier": carrier().model_id, "version": version, "model": self._model_id}

    def open(self) -> None:
        """Connect to the page, unless output is static: a publisher would load widget scripts."""
        if not output.is_static():
            self._open()

    def _open(self) -> None:
        if not self._opened:
            self._opened = True
            super().open()
            self._own_layout = self.layout
            lifetime.adopt(self)

    @property
    def model_id(self) -> str:
        """The id by which a box of widgets refers to this one, which connects it if need be."""
        if self.comm is None:
            self._open()
        return super().model_id

    def close(self) -> None:
        """Remove the demo from the page and free what it holds there."""
        super().close()
        if layout := self.__dict__.pop("_own_layout", None):
            layout.close()

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take the values that the page has sent."""
        with self._changing():
            super().set_state(sync_data)

    def snapshot(self) -> dict[str, Any]:
        """Return the JSON that keeps the demo live, from its present state, with no kernel."""
        spec = {**self._spec, "step": self._step, "asked": self._asked}
        return page.snapshot(self._plan, spec, self._evaluation())

    def _evaluation(self, **extra: Any) -> Evaluation:
        with _LOCK:
            return Evaluation({**{n: getattr(self, n) for n in self._plan.controls}, **extra})

    @contextlib.contextmanager
    def _changing(self) -> Iterator[None]:
        """Wrap a change of controls: however it ends, the page learns the values and answers."""
        outermost = interrupted = False
        try:
            with _LOCK:
                outermost = self._depth == 0
                self._depth += 1
                try:
                    yield
                except BaseException as error:
                    # A value may have been refused, or an observer have cut the sending short.
                    interrupted = not isinstance(error, Exception)
                    if outermost:
                        self.send_state(list(self._plan.controls))
                    raise
                finally:
                    self._depth -= 1
        finally:
            if outermost and self._plan.calls:
                self._answer(give_up=interrupted)

    def _answer(self, give_up: bool = False) -> None:
        """Run the calls whose controls have moved. They may be slow, so no lock is held."""
        calls, evaluate = self._plan.calls, self._evaluation()
        places = [call.position(evaluate) for call in calls]
        answers = list(self._answers)
        due = [i for i, at in enumerate(places) if answers[i]["at"] != at]
        for i in due:
            answers[i] = {"at": places[i], "error": _INTERRUPTED}
        try:
            for i in [] if give_up else due:
                answers[i] = answer(calls[i], evaluate)
        finally:
            with _LOCK:
                # If the controls have moved on meanwhile, whoever moved them answers.
                if places == [call.position(self._evaluation()) for call in calls]:
                    self._answers = answers

    def _extend_trails(self, change: Any) -> None:
        """After a change made in Python, do as the page would have."""
        if change["name"] not in self._property_lock:
            evaluate = self._evaluation()
            for trail in self._plan.trails:
                with contextlib.suppress(Exception):  # A kernel call's error shows in its answer.
                    setattr(self, trail.name, trail.extended(getattr(self, trail.name), evaluate))


def _compare(demo: Synced, message: Any, buffers: Any) -> None:
    """Put right a page that has waited long for an answer, if messages were lost or crossed."""
    if "waiting at" in message:
        demo._answer()
        with _LOCK:
            calls = zip(demo._plan.calls, message["waiting at"], strict=True)
            moved = [
                control.name
                for call, at in calls
                for control, held in zip(call.controls, at, strict=True)
                if control.check(control.decode(held)) != getattr(demo, control.name)
            ]
            demo.send_state([*moved, "_answers"])
