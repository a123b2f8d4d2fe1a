"""A master's cells, whose text is public, solution, hidden test or mark scheme."""

from dataclasses import dataclass, field

import nbformat
from nbformat import NotebookNode

PUBLIC, SOLUTION, HIDDEN, SCHEME = "PUBLIC", "SOLUTION", "HIDDEN TESTS", "MARK SCHEME"


@dataclass
class Passage:
    """Consecutive lines of one kind, without their markers."""

    kind: str
    lines: list[str] = field(default_factory=list)
    blank: list[str] = field(default_factory=list)  # the code that stands in for a solution

    @property
    def indent(self) -> str:
        """The spaces before its first line of text."""
        first = next((line for line in self.lines if line.strip()), "")
        return first[: len(first) - len(first.lstrip())]


@dataclass
class Cell:
    """A cell of the master. One that earns marks has a name and points."""

    node: NotebookNode
    where: str  # for messages
    parts: list[Passage]
    name: str | None = None
    points: float = 1

    @property
    def is_code(self) -> bool:
        """Whether it is a code cell."""
        return self.node.cell_type == "code"

    @property
    def toolbar(self) -> NotebookNode:
        """What was set with nbgrader's toolbar."""
        return self.node.metadata.get("nbgrader", NotebookNode())

    @property
    def is_task(self) -> bool:
        """Whether it sets work that is done in other cells, and marked by hand."""
        return bool(self.toolbar.get("task")) or self.has(SCHEME)

    @property
    def is_locked(self) -> bool:
        """Whether the author has said that students may not edit it."""
        said = self.toolbar.get("locked") or self.node.metadata.get("editable") is False
        return bool(said) and not self.has(SOLUTION)

    def has(self, kind: str) -> bool:
        """Tell whether any of its text is of this kind."""
        return any(part.kind == kind for part in self.parts)

    def text(self, *kinds: str) -> str:
        """Join its text of these kinds."""
        return "\n".join(line for part in self.parts if part.kind in kinds for line in part.lines)

    def student_text(self) -> str:
        """Give its public text, with a blank for each solution."""
        lines = []
        for part in self.parts:
            if part.kind == PUBLIC:
                lines += part.lines
            elif part.kind == SOLUTION and self.is_code:
                lines += [part.indent + line for line in part.blank]
            elif part.kind == SOLUTION:
                lines.append("*Your answer here.*")
        return "\n".join(lines)

    def rewritten(self, source: str, **metadata: object) -> NotebookNode:
        """Make a new cell like this one. Outputs and other metadata may hold answers, and go."""
        tags = [tag for tag in self.node.metadata.get("tags", []) if not tag.startswith("nbval")]
        metadata |= {"tags": tags} if tags else {}
        if self.is_locked:
            metadata["editable"] = False
        if self.is_locked or self.node.metadata.get("deletable") is False:
            metadata["deletable"] = False
        new = getattr(nbformat.v4, f"new_{self.node.cell_type}_cell")
        node = new(source.strip("\n"), metadata=metadata)
        public = self.text(PUBLIC)
        attachments = self.node.get("attachments", {})
        if shown := {k: v for k, v in attachments.items() if f"attachment:{k}" in public}:
            node.attachments = shown
        return node
