"""Everything about a demo that does not change: its parts, controls, named values and calls."""

from collections.abc import Mapping, Sequence
from typing import Any

from lindemo.live.calls import Call
from lindemo.live.controls import Control, Trail, controls_in
from lindemo.live.evaluation import Evaluation
from lindemo.live.formula import ancestry, lift
from lindemo.live.parts import Line, Part
from lindemo.live.text import Number
from lindemo.live.tree import Serializer, branches, formulas_in, pack, resolve


class Blueprint:
    """Gathers a demo's parts into one tree, and answers questions about it."""

    def __init__(
        self,
        title: str,
        panels: Sequence[Part | Sequence[Part]],
        controls: Sequence[Part] | None,
        readouts: Sequence[Part],
        notes: Sequence[Any],
        values: Mapping[str, Any],
        wide: bool,
    ) -> None:
        columns = [column if isinstance(column, Sequence) else [column] for column in panels]
        self.tree: dict[str, Any] = {
            "title": title,
            "wide": wide,
            "controls": [],
            "readouts": [part.spec() for part in readouts],
            "panels": [[part.spec() for part in column] for column in columns],
            "notes": [Line(note, style="note").spec() for note in notes],
        }
        found: list[Any] = controls_in(formulas_in(self.tree))
        shown = [c for c in found if hasattr(c, "spec")] if controls is None else controls
        self.tree["controls"] = [part.spec() for part in shown]

        everything = list(branches(self.tree))
        self.parts = [b for b in everything if isinstance(b, dict) and "kind" in b]
        self.buttons = {part["name"]: part for part in self.parts if part["kind"] == "button"}
        self.values = {b.name: b.value for b in everything if isinstance(b, Number) and b.name}
        self.values.update({name: lift(value) for name, value in values.items()})

        formulas = formulas_in(self.tree)
        used = controls_in([*formulas, *self.values.values()])
        self.trails = [control for control in used if isinstance(control, Trail)]
        formulas += [trail.follows for trail in self.trails]
        self.kernel_nodes = [node for node in ancestry(formulas) if node.op == "kernel"]
        self.calls: list[Call] = [node.settings["call"] for node in self.kernel_nodes]
        self.controls: dict[str, Control] = {}
        for control in controls_in([*formulas, *used]):
            if control.name in self.controls or control.name in self.values | self.buttons:
                raise ValueError(f"Two things in this demo are named {control.name!r}: rename one.")
            self.controls[control.name] = control

    def serialize(self) -> dict[str, Any]:
        """Return the JSON from which the page builds the demo."""
        serializer = Serializer()
        spec = serializer(self.tree)
        spec["inputs"] = {
            name: {
                "node": serializer.number(control.state),
                "start": control.encode(control.value),
                "bulky": control.bulky,
                "whole": control.whole,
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

    def summary(self, evaluate: Evaluation) -> str:
        """Return a short, rounded description of the demo's state."""
        shown = {name: c.show(evaluate.value_of(c)) for name, c in self.controls.items()}
        settings = ", ".join(f"{name} = {text}" for name, text in shown.items() if text is not None)
        lines = [self.tree["title"], settings]
        try:
            lines += [resolve(part.get("summary") or "", evaluate) for part in self.parts]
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


def describe(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"


def answer(call: Call, evaluate: Evaluation) -> dict[str, Any]:
    """Run a kernel call for the page, which shows any error and carries on."""
    at = call.position(evaluate)
    try:
        return {"at": at, "data": pack(call.run(evaluate))}
    except Exception as error:
        return {"at": at, "error": describe(error)}
