"""A notebook that has been run, as one page."""

from collections.abc import Mapping
from pathlib import Path

from bs4 import BeautifulSoup
from nbformat import NotebookNode

from lindemo.course.export.font import font_face
from lindemo.course.export.highlight import colours, highlighted
from lindemo.course.export.outputs import Outputs
from lindemo.course.export.prose import Prose
from lindemo.live.page import document

STYLE = Path(__file__).with_name("notebook.css")


def render(
    notebook: NotebookNode, path: Path, pages: Mapping[Path, Path], *, show_code: bool = True
) -> tuple[str, list[str]]:
    """Return the page, and a line for each thing in it that could not be shown as in Jupyter."""
    problems: list[str] = []
    number = 0

    def report(problem: str) -> None:
        problems.append(f"cell {number}: {problem}")

    prose = Prose(path, pages, report)
    outputs = Outputs(prose, report)
    blocks = []
    for cell in notebook.cells:
        number += 1
        tags = {tag.replace("_", "-") for tag in cell.metadata.get("tags", ())}
        if "remove-cell" in tags:
            continue
        if cell.cell_type == "markdown":
            blocks.append(prose.markdown(cell.source, cell.get("attachments", {})))
        elif show_code and "remove-input" not in tags and cell.source.strip():
            folded = "hide-input" in tags or cell.metadata.get("jupyter", {}).get("source_hidden")
            code = highlighted(cell.source, "ipython3" if cell.cell_type == "code" else "text")
            blocks.append(f"<details><summary>Code</summary>{code}</details>" if folded else code)
        if "remove-output" not in tags:
            blocks += map(outputs, cell.get("outputs", ()))

    body = "\n".join(blocks)
    heading = BeautifulSoup(body, "html.parser").find("h1")
    style = STYLE.read_text("utf-8") + colours() + font_face(body)
    page = document(heading.get_text() if heading else path.stem, body, style)
    return page, list(dict.fromkeys(problems))
