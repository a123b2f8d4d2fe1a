"""lindemo's own course as a site: its notebooks, the students' homework, and a live gallery."""

import inspect
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import lindemo as ld
from lindemo.course.export.execute import CAPTURED, read
from lindemo.course.export.render import Page, render
from lindemo.course.export.site import Site
from lindemo.course.lab import course_files
from lindemo.files import write_file

TITLE = "Linear regression, live"

#: The tools that need a model. Each `*_demo` has a table of its own, and is found by its name.
_TOOLS = {
    "make_surface": """import numpy as np


def saddle(X, level=5.0, twist=0.1):
    return level + np.cos(X[:, 0]) + twist * X[:, 0] * X[:, 1]


waves = ld.load_dataset("synthetic")
sliders = {"level": (0, 10), "twist": (-1, 1)}
ld.make_surface(saddle, waves, y="Y", name="saddle", sliders=sliders)""",
    "evaluate_model": """from sklearn.tree import DecisionTreeRegressor

waves = ld.load_dataset("synthetic")
tree = DecisionTreeRegressor(max_depth=4, random_state=0)
ld.evaluate_model(tree, waves, "Y", sliders={"max_depth": (1, 12)})""",
    "compare_models": """waves = ld.load_dataset("synthetic")
ld.compare_models({"X0": ["X0"], "X0 and X1": ["X0", "X1"]}, waves, y="Y")""",
}


def site(folder: Path, scratch: Path, title: str | None, *, overwrite: bool) -> Site:
    """Return the site of just what `lindemo lab` gives a student, which is copied to `scratch`."""
    files = course_files()
    homework = [name for name in files if name.startswith("homework/")]
    copies = {name: write_file(scratch / name, content) for name, content in files.items()}
    notebooks = [path for name, path in copies.items() if name not in homework]
    course = Site(folder, notebooks, title or TITLE, overwrite=overwrite)
    for name in homework:
        path = copies[name]
        course.links[path] = folder / name
        heading = render(read(path), path, {}).title if path.suffix == ".ipynb" else path.name
        course.offer(folder / name, heading, files[name])
    return course


def gallery(say: Callable[[str], None], show_code: bool) -> Iterator[tuple[str, Page]]:
    """Give a page for every demo, by its name in the site."""
    # In the order in which the course first uses them.
    course = b"".join(text for name, text in course_files().items() if "index" not in name)
    demos = [name for name in dir(ld) if name.endswith("_demo")]
    demos.sort(key=lambda name: len(course.partition(name.encode())[0]))
    calls = {name: f"ld.{name}()" for name in demos} | _TOOLS
    for number, (name, code) in enumerate(calls.items(), start=1):
        say(f"[{number}/{len(calls)}] gallery: {name}")
        source = f"import lindemo as ld\n\n{code}"
        heading = name.removesuffix("_demo").replace("_", " ").capitalize()
        summary = (inspect.getdoc(getattr(ld, name)) or "").partition("\n\n")[0]
        shown = {CAPTURED: {"kind": "demo", "data": _snapshot(source)}}
        cells = [
            new_markdown_cell(f"# {heading}\n\n{summary}"),
            new_code_cell(outputs=[new_output("display_data", shown)]),
            new_code_cell(source),
        ]
        page = render(new_notebook(cells=cells), Path(name), {}, show_code=show_code)
        yield f"gallery/{name}.html", page


def _snapshot(source: str) -> dict[str, Any]:
    """Run the very code that the page shows. A kernel for each demo would take far longer."""
    setup, _, last = source.rpartition("\n")
    names: dict[str, Any] = {}
    exec(setup, names)
    demo = eval(last, names)
    try:
        return demo.snapshot()
    finally:
        demo.close()
