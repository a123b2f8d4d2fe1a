"""Everything about a demo that does not change: its parts, controls, named values and calls."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from lindemo.live.calls import Call
from lindemo.live.cast import Cast
from lindemo.live.controls import Control, Trail, controls_in
from lindemo.live.evaluation import Evaluation, sharing_start
from lindemo.live.formula import Formula, ancestry, as_formula
from lindemo.live.lesson import Step, as_steps
from lindemo.live.packing import pack
from lindemo.live.parts import Line, Parts, specs
from lindemo.live.script import script
from lindemo.live.text import Number, Words, as_text, is_absent
from lindemo.live.tree import Serializer, branches, formulas_in, resolve


class Blueprint:
    """Gathers a demo's parts into one tree, and answers questions about it."""

    @sharing_start()
    def __init__(
        self,
        title: str,
        panels: Parts,
        controls: Parts,
        readouts: Parts,
        notes: Words,
        values: Mapping[str, Any],
        wide: bool,
        steps: Sequence[Step | bool | None] | None = (),
    ) -> None:
        if not isinstance(title, str):
            raise TypeError('A Demo takes its title first: live.Demo("A title", [panel]).')
        columns = [specs(column, "panels") for column in _listed(panels)]
        lines = [n if _is_part(n) else Line(n, style="note") for n in _notes(notes)]
        self.tree: dict[str, Any] = {
            "title": as_text(title),
            "wide": wide,
            "readouts": specs(readouts, "readouts="),
            "panels": [column for column in columns if column],
            "notes": specs(lines, "notes="),
        }
        if controls is None:
            parts = [b for b in branches(self.tree) if isinstance(b, dict) and "source" in b]
            placed = {part.get("control") for part in parts}
            found: list[Any] = controls_in(formulas_in(self.tree))
            controls = [c for c in found if hasattr(c, "spec") and c.name not in placed]
        self.tree["controls"] = specs(controls, "controls=")
        self.cast = Cast(self._outermost())

        everything = list(branches(self.tree))
        self.parts = [b for b in everything if isinstance(b, dict) and "kind" in b]
        self.buttons = {part["name"]: part for part in self.parts if part["kind"] == "button"}
        self.values = {b.name: b.value for b in everything if isinstance(b, Number) and b.name}
        self.values.update({name: as_formula(value) for name, value in values.items()})
        #: The values that were given as arrays of integers, such as positions, and are read so.
        self.whole = {
            n for n, v in values.items() if isinstance(v, np.ndarray) and v.dtype.kind == "i"
        }

        self._gather(formulas_in(self.tree))
        self.steps = self._first_steps = as_steps(steps)
        self.scenes = script(self.steps, self.cast, self.controls)
        if self.steps:  # A lesson may have controls and kernel calls of its own.
            self._gather(formulas_in([self.tree, self.scenes]))

    def _outermost(self) -> list[dict[str, Any]]:
        tree = self.tree
        regions = [tree["controls"], tree["readouts"], *tree["panels"], tree["notes"]]
        return [part for region in regions for part in region]

    def _gather(self, formulas: list[Formula]) -> None:
        """Find the controls, trails and kernel calls that the formulas need."""
        used = controls_in([*formulas, *self.values.values()])
        self.trails = [control for control in used if isinstance(control, Trail)]
        formulas = [*formulas, *(trail.follows for trail in self.trails)]
        self.kernel_nodes = [node for node in ancestry(formulas) if node.op == "kernel"]
        self.calls: list[Call] = [node.settings["call"] for node in self.kernel_nodes]
        self.controls: dict[str, Control] = {}
        for control in controls_in([*formulas, *used]):
            if control.name in self.controls or control.name in self.values | self.buttons:
                raise ValueError(f"Two things in this demo are named {control.name!r}: rename one.")
            self.controls[control.name] = control

    @property
    def formulas(self) -> dict[str, Formula]:
        """The controls and the named numbers, by name."""
        return {**self.controls, **self.values}

    def guide(self, steps: Sequence[Step | bool | None] | None = None) -> dict[str, Any]:
        """Take `steps` as the lesson, if given, and return the controls' values as it opens."""
        chosen = self.steps if steps is None else as_steps(steps)
        if not chosen:
            raise ValueError('This demo has no lesson. Give it one: guide([live.Step("…"), …]).')
        scenes = script(chosen, self.cast, self.controls, self._first_steps)
        known = {id(node) for node in self.kernel_nodes}
        known |= {id(control.state) for control in self.controls.values()}
        for node in ancestry(formulas_in(scenes)):
            if node.op in ("input", "kernel") and id(node) not in known:
                name = node.settings["control" if node.op == "input" else "call"].name
                raise ValueError(
                    f"The lesson uses {name!r}, which does not belong to this demo. "
                    "Take its controls and numbers from demo.formulas."
                )
        self.steps, self.scenes = chosen, scenes
        return self.after(scenes[0]["set"], {n: c.value for n, c in self.controls.items()})

    def serialize(self) -> dict[str, Any]:
        """Return the JSON from which the page builds the demo."""
        serializer = Serializer()
        spec = serializer({**self.tree, "steps": self.scenes})
        spec["inputs"] = {
            name: {
                "node": serializer.number(control.state),
                "start": control.encode(control.value),
                "bulky": control.bulky,
                "whole": control.whole,
                "glide": control.glide,
            }
            for name, control in self.controls.items()
        }
        spec["trails"] = [
            {"control": t.name, "follows": serializer.number(t.follows), "continuous": t.continuous}
            for t in self.trails
        ]
        spec["calls"] = [
            {"node": serializer.number(node), "controls": [c.name for c in call.controls]}
            for node, call in zip(self.kernel_nodes, self.calls, strict=True)
        ]
        return {**spec, "nodes": serializer.nodes}

    def changed_by(self, changes: list[dict[str, Any]], evaluate: Evaluation) -> dict[str, Any]:
        """Work out the controls' new values after a button press or a drag."""
        return {
            change["control"]: self.controls[change["control"]].decode(
                evaluate(change["to"]).tolist()
            )
            for change in changes
        }

    def after(self, changes: list[dict[str, Any]], state: Mapping[str, Any]) -> dict[str, Any]:
        """Return all the controls' values after changes to `state`, rounded as in the page."""
        moved, evaluate = dict(state), Evaluation(state)
        for change in changes:
            control, to = self.controls[change["control"]], evaluate(change["to"])
            if np.isfinite(to).all():
                held = np.floor(to + 0.5) if control.whole else to
                moved[control.name] = control.check(control.decode(held.tolist()))
        return moved

    def summary(self, evaluate: Evaluation) -> str:
        """Return a short, rounded description of the demo's state."""
        shown = {name: c.show(evaluate.value_of(c)) for name, c in self.controls.items()}
        settings = ", ".join(f"{name} = {text}" for name, text in shown.items() if text is not None)
        lines = [self.tree["title"], settings]
        try:
            lines += _summaries(self._outermost(), evaluate)
        except Exception as error:  # From the caller's code, in a kernel call.
            lines.append(describe(error))
        return "\n".join(row.rstrip() for row in "\n".join(lines).splitlines() if row.strip())

    def explain(self) -> str:
        """Say where each control's work is done, and why."""
        lines = [
            f"{', '.join(c.name for c in call.controls)}: {call.name} runs in the kernel, "
            f"because {call.reason}."
            for call in self.calls
        ]
        return "\n".join(lines) or "Every control runs in the browser."


def _listed(items: Any) -> list[Any]:
    """Return a list of columns or of notes, each of which may itself be a list."""
    several = isinstance(items, Iterable) and not isinstance(items, str | dict | Formula)
    several = several and not hasattr(items, "to_plotly_json")
    return [item for item in (items if several else [items]) if not is_absent(item)]


def _notes(notes: Words) -> list[Any]:
    """List the notes. A list of sentences among them, such as a table's, is several."""

    def are_sentences(note: Any) -> bool:
        return isinstance(note, list) and all(isinstance(each, str) for each in _listed(note))

    return [
        n for note in _listed(notes) for n in (_listed(note) if are_sentences(note) else [note])
    ]


def _is_part(note: object) -> bool:
    return hasattr(note, "spec") and not isinstance(note, Formula)


def _summaries(parts: list[dict[str, Any]], evaluate: Evaluation) -> Iterator[str]:
    for part in parts:
        if resolve(part.get("visible", True), evaluate):
            yield resolve(part.get("summary") or "", evaluate)
            yield from _summaries(part.get("parts") or part.get("readouts", []), evaluate)


def describe(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"


def answer(call: Call, evaluate: Evaluation) -> dict[str, Any]:
    """Run a kernel call for the page, which shows any error and carries on."""
    at = call.position(evaluate)
    try:
        return {"at": at, "data": pack(call.run(evaluate))}
    except Exception as error:
        return {"at": at, "error": describe(error)}
