"""A demo as Python sees it: its controls, numbers and buttons as attributes, and its outputs."""

import difflib
import os
from collections.abc import Mapping, Sequence
from operator import methodcaller
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import numpy as np
import plotly.graph_objects as go

from lindemo.files import write_page
from lindemo.live import lifetime, output, page, static
from lindemo.live.blueprint import Blueprint
from lindemo.live.controls import Control
from lindemo.live.figure import compose
from lindemo.live.formula import Formula
from lindemo.live.lesson import Step
from lindemo.live.parts import Parts
from lindemo.live.state import described, from_plain, plain
from lindemo.live.synced import Synced, checked
from lindemo.live.text import Words
from lindemo.live.tree import resolve

if TYPE_CHECKING:
    from typing_extensions import Self

_NO_WIDGET = "(Only text? Run this in Jupyter. If lindemo is newly installed, restart Jupyter.)"
#: A demo's own control, number or button may take one of these names, and then hides that member.
_YIELDING = {"formulas", "guide", "state", "steps"}


class Demo(Synced):
    """Controls, numbers and plots in one widget, drawn in the page from recorded formulas.

    Each item of `panels` is a column: one part, or a list of parts from top to bottom. `controls`
    go beside them or, if `wide`, below; by default they are those that the formulas use.
    `readouts` go above and `notes` at the foot. Controls, named numbers, buttons and the formulas
    in `values` all become attributes. `steps` are its lesson, which Guide me opens.

    >>> from lindemo.live import Readout, Slider
    >>> side = Slider("side", 0, 10, value=2)
    >>> demo = Demo("A square", readouts=[Readout("area", side**2)])
    >>> demo.side = 3
    >>> demo.area
    9.0
    """

    # ipywidgets 7 would show the widget through this, and pass over `_repr_mimebundle_`.
    _ipython_display_ = None

    def __init__(
        self,
        title: str,
        panels: Parts = (),
        *,
        controls: Parts = None,
        readouts: Parts = (),
        notes: Words = (),
        values: Mapping[str, Any] | None = None,
        wide: bool = False,
        steps: Sequence[Step | bool | None] = (),
    ) -> None:
        plan = Blueprint(title, panels, controls, readouts, notes, values or {}, wide, steps)
        for name in [*plan.controls, *plan.values]:
            if hasattr(type(self), name) and name not in _YIELDING:
                raise ValueError(f"{name!r} already means something on a demo: use another name.")
        super().__init__(plan)
        static.watch_boxes()
        for name in _YIELDING & {*plan.values, *plan.buttons}:
            # Adding traits has given this demo a class of its own.
            setattr(type(self), name, property(methodcaller("__getattr__", name)))

    @property
    def controls(self) -> Mapping[str, Control]:
        """The controls by name, with their ranges and options."""
        return MappingProxyType(self._plan.controls)

    @property
    def state(self) -> dict[str, Any]:
        """Every control's value by name, ready for JSON. Assign such a dict to set them at once.

        >>> from lindemo.live import Choice, Slider
        >>> demo = Demo("Two", controls=[Slider("a", 0, 4), Choice("loss", ["L1", "L2"])])
        >>> saved = demo.state
        >>> demo.set(a=3, loss="L2")
        >>> demo.state = saved
        >>> demo.state
        {'a': 2.0, 'loss': 'L1'}
        """
        return {name: plain(c, getattr(self, name)) for name, c in self.controls.items()}

    @state.setter
    def state(self, values: Mapping[str, Any]) -> None:
        if not isinstance(values, Mapping):
            raise TypeError(f"state must be a dict, as demo.state gives, not {values!r:.40}.")
        if unknown := [name for name in values if name not in self.controls]:
            raise ValueError(
                f"This state is from another demo: it sets {unknown[0]!r}, "
                f"and this demo's controls are {', '.join(self.controls) or 'none'}."
            )
        self.set(**{name: from_plain(self.controls[name], v) for name, v in values.items()})

    @property
    def figure(self) -> go.Figure:
        """The plots as they stand, as an ordinary plotly figure."""
        tree = self._plan.tree
        columns = [[{**part, "gestures": []} for part in column] for column in tree["panels"]]
        panels = [[part for part in column if part["kind"] == "panel"] for column in columns]
        return compose(tree["title"], resolve(panels, self._evaluation()))

    @property
    def steps(self) -> list[Step]:
        """The lesson's steps, as a list to change and hand to `guide`."""
        return list(self._plan.steps)

    @property
    def formulas(self) -> Mapping[str, Formula]:
        """The controls and named numbers as formulas, to write steps with."""
        return MappingProxyType(self._plan.formulas)

    def guide(self, steps: Sequence[Step | bool | None] | None = None) -> "Self":
        """Open the demo's lesson, or these steps in its place, and return the demo."""
        with self.hold_sync():
            self.set(**self._plan.guide(steps))
            self._step, self._asked = 1, None
            if steps is not None:
                self._spec = described(self._plan)
        return self

    def set(self, /, **values: Any) -> None:
        """Change several controls in one step, or none of them if a value is refused."""
        with self._changing(), self.hold_sync(), self.hold_trait_notifications():
            sound = {name: checked(self._control(name), value) for name, value in values.items()}
            for name, value in sound.items():
                setattr(self, name, value)

    def drag(self, name: str, value: Any) -> None:
        """Move a control as the mouse does, taking along any others that are tied to it."""
        control = self._control(name)
        evaluate = self._evaluation(_new=control.encode(control.check(value)))
        own = [part for part in self._plan.parts if part.get("control") == name]
        changes = [change for part in own for change in part.get("changes", ())]
        self.set(**{**self._plan.changed_by(changes, evaluate), name: value})

    def reset(self) -> None:
        """Put every control back where it started."""
        self.set(**{name: control.value for name, control in self.controls.items()})

    def explain(self) -> str:
        """Say which controls run in the kernel rather than the browser, and why."""
        return self._plan.explain()

    def to_html(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> Path:
        """Write one file that works offline; replace only an unedited page, unless `overwrite`."""
        html = page.document(self._plan.tree["title"], page.embed(self.snapshot()))
        return write_page(path, html, overwrite=overwrite)

    def __getattr__(self, name: str) -> Any:
        plan = self.__dict__.get("_plan")
        if plan and name in plan.values:
            value = resolve(plan.values[name], self._evaluation())
            return np.asarray(value, dtype=int) if name in plan.whole else value
        if plan and name in plan.buttons:
            changes = plan.buttons[name]["changes"]
            return lambda: self.set(**plan.changed_by(changes, self._evaluation()))
        raise AttributeError(self._unknown(name) if plan else name)

    def __setattr__(self, name: str, value: Any) -> None:
        # A misspelt control would otherwise be set without a word, and move nothing.
        plan = self.__dict__.get("_plan")
        if plan and name[0] != "_" and (name in plan.values or not hasattr(type(self), name)):
            self._control(name)
        super().__setattr__(name, value)

    def __dir__(self) -> list[str]:
        plan = self.__dict__.get("_plan")
        return [*super().__dir__(), *([*plan.values, *plan.buttons] if plan else [])]

    def __repr__(self) -> str:
        return self._plan.summary(self._evaluation())

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        if output.is_static():
            return {"text/html": static.demo_html(self), "text/plain": repr(self)}, {}
        lifetime.shown(self)
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return {**data, "text/plain": f"{self!r}\n{_NO_WIDGET}"}, metadata

    def _control(self, name: str) -> Control:
        if name in self._plan.values:
            raise AttributeError(f"{name} follows from the controls, so it cannot be set.")
        if name not in self.controls:
            raise AttributeError(self._unknown(name))
        return self.controls[name]

    def _unknown(self, name: str) -> str:
        names = [*self.controls, *self._plan.values, *self._plan.buttons]
        near = difflib.get_close_matches(name, names, 1)
        hint = f"Did you mean {near[0]!r}?" if near else f"It has {', '.join(names)}."
        return f"This demo has no {name!r}. {hint}"
