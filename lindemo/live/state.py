"""A demo's settings outside the demo: as plain values, in links, and in the browser's storage."""

import json
import math
from typing import Any

from lindemo.live.blueprint import Blueprint
from lindemo.live.bundle import digest
from lindemo.live.controls import Choice, Control, Selection, Slider, Toggle, Trail


def plain(control: Control, value: Any) -> Any:
    """Return a control's value as JSON holds it. An option that JSON lacks goes by its label."""
    if not isinstance(control, Choice):
        return list(value) if isinstance(value, tuple) else value
    finite = isinstance(value, float) and math.isfinite(value)
    return value if finite or isinstance(value, str | int | None) else control.show(value)


def from_plain(control: Control, value: Any) -> Any:
    """Undo `plain`, leaving a value that the control cannot hold for its own check to refuse."""
    if isinstance(control, Choice) and isinstance(value, str) and value not in control.options:
        return next((o for o in control.options if plain(control, o) == value), value)
    return value


def _rule(control: Control) -> dict[str, Any]:
    """Say what a control can hold, for `js/moment.js` to check values against."""
    if isinstance(control, Slider):
        return {"kind": "positive" if control.log else "number"}
    if isinstance(control, Choice | Toggle):
        return {"kind": "option", "size": len(getattr(control, "options", (False, True)))}
    if isinstance(control, Trail):
        return {"kind": "trail", "size": control.state.size, "width": control.follows.size}
    kind = "selection" if isinstance(control, Selection) else "points"
    return {"kind": kind, "size": control.state.size}


def _meaning(control: Control) -> list[Any]:
    """Return what must stay the same for a value of the control to mean what it did."""
    if isinstance(control, Slider):
        return [f"{control.low:.3g}", f"{control.high:.3g}"]
    if isinstance(control, Choice):
        return [control.show(option) for option in control.options]
    return [control.state.size]


def described(plan: Blueprint) -> dict[str, Any]:
    """Return a demo's JSON, with what the page needs to keep its settings and link to them.

    Stored work belongs to this very demo and data. A link belongs to the title and the controls,
    so it outlives a new export, a reworded lesson or a corrected cell of the table. Links that
    people have sent out depend on how `link` is worked out: never change that.
    """
    spec = plan.serialize()
    meanings = {n: _meaning(c) for n, c in plan.controls.items() if not isinstance(c, Trail)}
    keeping = {
        "rules": {name: _rule(control) for name, control in plan.controls.items()},
        "link": digest(json.dumps([spec["title"], meanings], sort_keys=True))[:8],
        "memory": digest(json.dumps(spec)),
    }
    return {**spec, "keeping": keeping}
