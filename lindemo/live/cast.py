"""Everything in a demo that a lesson can show, hide or point at, and the names that it goes by."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from lindemo.live.text import Number, flattened, is_absent
from lindemo.live.tree import branches


@dataclass(eq=False)
class Member:
    """A part, a trace or a slider's gauge. The page knows it by its `key`."""

    key: str
    kind: str
    spec: dict[str, Any]
    names: list[str]
    #: The author's objects that stand for it, those of the rows that hold it among them.
    sources: list[object]

    @property
    def is_scenery(self) -> bool:
        """Whether it is on show in a lesson that never mentions it."""
        is_picture = self.kind in ("panel", "trace", "gauge") and not self.spec.get("small")
        return is_picture and not self.is_extra

    @property
    def is_extra(self) -> bool:
        """Whether the plain view hides it, so that only a lesson can bring it in."""
        return is_absent(self.spec.get("visible", True))


class Cast:
    """Takes the `source` out of each part's description, and puts a `key` in."""

    def __init__(self, parts: Iterable[dict[str, Any]]) -> None:
        self.members: list[Member] = []
        for part in parts:
            self._enrol(part, [], [])

    def _enrol(self, part: dict[str, Any], names: list[str], sources: list[object]) -> None:
        source = part.pop("source", None)
        names = [*names, *filter(None, [part.get("name"), part.get("control")])]
        sources = [*sources, source]
        if "parts" in part:
            for child in part["parts"]:
                if part.get("visible") is False:  # The group's parts come in one by one.
                    child["visible"] = False
                self._enrol(child, names, sources)
            part["visible"] = part.get("visible") is False or part.get("visible", True)
            return
        key = part["key"] = str(len(self.members))
        inside = branches({**part, "gauge": None})
        numbers = [branch for branch in inside if isinstance(branch, Number)]
        names += [number.name for number in numbers if number.name]
        sources += [*numbers, *flattened(getattr(source, "readouts", None))]
        self.members.append(Member(key, part["kind"], part, names, sources))
        if gauge := part.get("gauge"):
            number = gauge["number"]
            known_as = ["gauges", *filter(None, [number.name])]
            self.members.append(Member(f"{key}.gauge", "gauge", gauge, known_as, [number]))
        traces = part.get("traces", [])
        # The author's traces come first; any that the panel adds follow their owners.
        given = flattened(getattr(source, "traces", traces))
        for index, (own, trace) in enumerate(zip(given, traces, strict=False)):
            name = own.get("name") if isinstance(own, dict) else getattr(own, "name", None)
            known_as = [name] if isinstance(name, str) and name else []
            self.members.append(Member(f"{key}.{index}", "trace", trace, known_as, [own]))

    def find(self, wanted: Any) -> list[Member]:
        """Return the members that names or objects stand for, or raise ValueError."""
        return [member for one in flattened(wanted) for member in self._find(one)]

    def _find(self, wanted: object) -> list[Member]:
        if isinstance(wanted, str):
            found = [member for member in self.members if wanted in member.names]
        else:
            found = [m for m in self.members if any(source is wanted for source in m.sources)]
        if found:
            return found
        if isinstance(wanted, str):
            names = [name for member in self.members for name in member.names]
            raise ValueError(f"this demo has no part named {wanted!r}. {suggestion(wanted, names)}")
        name = wanted.get("name") if isinstance(wanted, dict) else getattr(wanted, "name", None)
        what = type(wanted).__name__ + ("" if is_absent(name) else f" {name!r}")
        raise ValueError(
            f"the {what} is not among this demo's panels, traces, controls or readouts. "
            "Put it there, with visible=False if it is for the lesson alone."
        )


def suggestion(wanted: str, names: Iterable[str]) -> str:
    """Name the nearest of some names to a wrong one or, if none is near, all of them."""
    names = list(dict.fromkeys(names))
    near = difflib.get_close_matches(wanted, names, 1)
    return f"Did you mean {near[0]!r}?" if near else f"It has {', '.join(map(repr, names))}."
