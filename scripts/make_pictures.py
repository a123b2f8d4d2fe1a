"""Photograph the gallery's demos, and film the README's drag, in a real JupyterLab.

Usage, from the repository: python -m scripts.make_pictures
"""

import io
import re
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from playwright.sync_api import Page, sync_playwright

from tests.browser import hosts
from tests.browser.driver import DemoView

DOCS = Path(__file__).parents[1] / "docs"
ARROW = np.array([(0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)])
#: Where the best line is, under two of the handles.
PULLS = {"Lift": (8.46, 73.2), "Tilt the model at high": (10.66, 55.2)}


def photograph(view: DemoView) -> Image.Image:
    return Image.open(io.BytesIO(view.root.screenshot())).convert("RGB")


def film(page: Page, view: DemoView, pulls: dict[str, tuple[float, float]]) -> list[Image.Image]:
    """Pull each handle to a height, drawing in the pointer, which screenshots leave out."""
    frames, corner = [], view.root.bounding_box()
    for label, (at, height) in pulls.items():
        box = view.root.locator(f'[data-handle^="{label}"]').bounding_box()
        x, now = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        goal = view.pixel(at, height)[1]
        # Going a little too far and back again, as a hand does.
        for y in np.interp(range(16), [0, 10, 15], [now, goal + (goal - now) / 3, goal]):
            page.mouse.move(x, y)
            if y == now:
                page.mouse.down()
            view.frames()
            frames.append(photograph(view))
            tip = np.array([x - corner["x"], y - corner["y"]])
            ImageDraw.Draw(frames[-1]).polygon((ARROW + tip).ravel().tolist(), "white", "black")
        page.mouse.up()
    return frames


def main() -> None:
    gallery = (DOCS / "gallery.md").read_text("utf-8")
    cells = re.findall(r"```python\n(.*?)```", gallery, re.DOTALL)
    (DOCS / "images").mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        hosts.Jupyter.start(folder) as lab,
    ):
        page = hosts.launch(playwright).new_page(viewport={"width": 1280, "height": 1000})
        notebook = lab.open(page, *cells, 'ld.tune_demo(commute, "minutes", "departure_hour")')
        for index, name in enumerate(re.findall(r"images/\w+\.png", gallery), 1):
            view = DemoView(notebook.cell(index))
            page.wait_for_timeout(500)
            picture = photograph(view).quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1)
            picture.save(DOCS / name, optimize=True)

        frames = film(page, DemoView(notebook.cell(len(cells))), PULLS)
        palette = frames[-1].quantize(96, Image.Quantize.FASTOCTREE)
        first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in frames)
        pauses = [700, *[80] * (len(rest) - 1), 2200]
        first.save(
            DOCS / "images/drag.gif", save_all=True, append_images=rest, duration=pauses, loop=0
        )


if __name__ == "__main__":
    main()
