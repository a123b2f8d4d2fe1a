"""What a page cannot show is said twice: on the page, and to whoever exports it."""

import html


class Notes:
    """Gathers one notebook's problems. `cell` is the number of the cell being rendered."""

    def __init__(self) -> None:
        self.cell = 0
        self.problems: list[str] = []

    def __call__(self, note: str, advice: str = "") -> str:
        """Report a sentence, with any advice for the author, and return it as HTML for readers."""
        problem = f"cell {self.cell}: {note} {advice}".rstrip()
        if problem not in self.problems:
            self.problems.append(problem)
        return f'<span class="nb-note">{html.escape(note)}</span>'
