"""The widget: one trait for each control, kept in step with the page."""

import difflib
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import anywidget
import plotly.graph_objects as go
import traitlets

from lindemo.files import write_page
from lindemo.live import lifetime, page
from lindemo.live.blueprint import Blueprint, answer
from lindemo.live.bundle import LOADER, bundle, carrier_id
from lindemo.live.controls import Control
from lindemo.live.evaluation import Evaluation
from lindemo.live.figure import compose
from lindemo.live.formula import Formula
from lindemo.live.lesson import Step
from lindemo.live.parts import Parts
from lindemo.live.text import Words
from lindemo.live.tree import resolve

if TYPE_CHECKING:
    from typing_extensions import Self

_NO_WIDGET = "(Only text? Run this in Jupyter. If lindemo is newly installed, restart Jupyter.)"


class BadValue(traitlets.TraitError, ValueError):
    """A control was given a value that it cannot hold."""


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
        try:
            return self.control.check(value)
        except (TypeError, ValueError) as error:
            raise BadValue(str(error)) from None


class Demo(anywidget.AnyWidget):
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

    _esm = traitlets.Unicode(LOADER).tag(sync=True)
    _bundle = traitlets.Dict().tag(sync=True)
    _spec = traitlets.Dict().tag(sync=True)
    _answers: Any = traitlets.List().tag(sync=True)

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
            if hasattr(type(self), name):
                raise ValueError(f"{name!r} already means something on a demo: use another name.")
        # The traits must exist before the comm opens, so that the page gets them in one message.
        traits = {name: _ControlTrait(control) for name, control in plan.controls.items()}
        traitlets.HasTraits.add_traits(self, **traits)
        super().__init__(
            _bundle={"carrier": carrier_id(), "version": bundle().version},
            _spec=plan.serialize(),
            _answers=[answer(call, Evaluation()) for call in plan.calls],
        )
        self._plan = plan
        self._own_layout = self.layout
        self.observe(self._follow, list(plan.controls))
        self.on_msg(_send_bundle)
        lifetime.adopt(self)

    @property
    def controls(self) -> Mapping[str, Control]:
        """The controls by name, with their ranges and options."""
        return MappingProxyType(self._plan.controls)

    @property
    def figure(self) -> go.Figure:
        """The plots as they stand, as an ordinary plotly figure."""
        tree = self._plan.tree
        columns = [[{**part, "gesture": None} for part in column] for column in tree["panels"]]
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
        self.set(**self._plan.guide(steps))
        self._spec = {**self._plan.serialize(), "step": 1}
        return self

    def set(self, **values: Any) -> None:
        """Change several controls in one step, or none of them if a value is refused."""
        with self.hold_sync(), self.hold_trait_notifications():
            checked = {name: self._control(name).check(value) for name, value in values.items()}
            for name, value in checked.items():
                setattr(self, name, value)

    def drag(self, name: str, value: float) -> None:
        """Move a slider as the mouse does, taking along any controls that are tied to it."""
        evaluate = self._evaluation(_new=self._control(name).check(value))
        sliders = [p for p in self._plan.parts if p["kind"] == "slider" and p["control"] == name]
        changes = [change for slider in sliders for change in slider["changes"]]
        self.set(**{**self._plan.changed_by(changes, evaluate), name: value})

    def reset(self) -> None:
        """Put every control back where it started."""
        self.set(**{name: control.value for name, control in self.controls.items()})

    def explain(self) -> str:
        """Say which controls run in the kernel rather than the browser, and why."""
        return self._plan.explain()

    def snapshot(self) -> dict[str, Any]:
        """Return the JSON that keeps the demo live, from its present state, with no kernel."""
        return page.snapshot(self._plan, self._spec, self._evaluation())

    def to_html(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> Path:
        """Write one file that works offline; replace only an unedited page, unless `overwrite`."""
        html = page.document(self._plan.tree["title"], page.embed(self.snapshot()))
        return write_page(path, html, overwrite=overwrite)

    def close(self) -> None:
        """Remove the demo from the page and free what it holds there."""
        super().close()
        if layout := self.__dict__.pop("_own_layout", None):
            layout.close()

    def __getattr__(self, name: str) -> Any:
        plan = self.__dict__.get("_plan")
        if plan and name in plan.values:
            return resolve(plan.values[name], self._evaluation())
        if plan and name in plan.buttons:
            changes = plan.buttons[name]["changes"]
            return lambda: self.set(**plan.changed_by(changes, self._evaluation()))
        raise AttributeError(self._unknown(name) if plan else name)

    def __setattr__(self, name: str, value: Any) -> None:
        # A misspelt control would otherwise be set without a word, and move nothing.
        if "_plan" in self.__dict__ and not name.startswith("_") and not hasattr(type(self), name):
            self._control(name)
        super().__setattr__(name, value)

    def __dir__(self) -> list[str]:
        plan = self.__dict__.get("_plan")
        return [*super().__dir__(), *([*plan.values, *plan.buttons] if plan else [])]

    def __repr__(self) -> str:
        return self._plan.summary(self._evaluation())

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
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

    def _evaluation(self, **extra: Any) -> Evaluation:
        return Evaluation({**{name: getattr(self, name) for name in self.controls}, **extra})

    def _follow(self, change: Any) -> None:
        """Answer kernel calls for the new values, and extend trails as the page would have."""
        evaluate = self._evaluation()
        self._answers = [answer(call, evaluate) for call in self._plan.calls]
        if change["name"] not in self._property_lock and not any(
            "error" in a for a in self._answers
        ):
            for trail in self._plan.trails:
                setattr(self, trail.name, trail.extended(getattr(self, trail.name), evaluate))


def _send_bundle(demo: Demo, content: Any, buffers: Any) -> None:
    """Serve a page that cannot reach the shared carrier, as in Colab and marimo."""
    if content == {"want": "bundle"}:
        demo.send({"bundle": bundle().data})
