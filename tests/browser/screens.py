"""Check how demos are laid out on a phone, in a notebook and in Present, and take their pictures.

python -m tests.browser.screens tune_demo --tables default "long names" --lesson --pictures out
"""

import argparse
import sys
import tempfile
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from lindemo import live
from lindemo.live import page as pages
from tests import awkward, catalog
from tests.browser import hosts
from tests.browser.driver import DemoView

#: Each screen's width and height, and the margin that a notebook keeps for its prompts.
SCREENS = {"phone": (390, 844, 0), "notebook": (850, 900, 90), "present": (1280, 720, 0)}
CHECK = (Path(__file__).parent / "legibility.js").read_text("utf-8").rstrip().rstrip(";")

# Wait until nothing has changed size for some frames.
_AT_REST = """async (host) => {
  const sizes = () => [...host.querySelectorAll(".ld-demo, .ld-stage, .ld-marks, .ld-frame")]
    .map((el) => `${el.clientWidth} ${el.clientHeight}`).join();
  scrollTo(0, 0);
  for (let calm = 0, last, tries = 0; calm < 3 && tries < 100; tries++) {
    await new Promise(requestAnimationFrame);
    calm = last === (last = sizes()) ? calm + 1 : 0;
  }
}"""

# The top and the height of a lesson's card and of the room for the plots.
_PLACES = """(host) => [".ld-card", host.clientWidth > 640 ? ".ld-panels" : ".ld-main"]
  .map((selector) => host.querySelector(selector)?.getBoundingClientRect() ?? new DOMRect())
  .flatMap(({ top, height }) => [top, height].map(Math.round))"""


class Screens:
    """One page, with one copy of the front end, that shows demos in turn.

    Without `plotly`, which is several times quicker, plots stay as the front end sketches them,
    with the same margins and labels.
    """

    def __init__(self, page, folder, *, plotly=True):
        self.page, self.plotly = page, plotly
        seed = live.Demo("Seed", [plotly and live.Panel([dict(x=[0, 1], y=[0, 1])])])
        page.emulate_media(reduced_motion="reduce")
        page.goto(seed.to_html(Path(folder) / "screens.html").as_uri())

    def load(self, demo):
        """Show a demo in place of the last, and return its view."""
        self.page.evaluate(
            """async (html) => {
              if (document.fullscreenElement) await document.exitFullscreen();
              document.querySelector("main").innerHTML = html;
              lindemo.showEmbedded();
            }""",
            pages.embed(demo.snapshot()),
        )
        self.view = DemoView(self.page, plotly=self.plotly)
        return self.view

    def switch(self, screen):
        width, height, margin = SCREENS[screen]
        self.page.evaluate(
            """async (margin) => {
              if (document.fullscreenElement) await document.exitFullscreen();
              document.querySelector("main").style.marginLeft = `${margin}px`;
            }""",
            margin,
        )
        self.page.set_viewport_size({"width": width, "height": height})
        if screen == "present":
            self.view.root.evaluate("(host) => host.requestFullscreen()")

    def faults(self):
        """List what is wrong with the demo as it stands."""
        self.view.root.evaluate(_AT_REST)
        if self.plotly:
            self.view.drawn()
        return self.view.root.evaluate(CHECK)

    def moments(self, lesson):
        """Name each state worth a look, having put the demo into it."""
        view = self.view
        if not lesson:
            yield "plain"
            return
        view.tap("guide")
        for _ in range(100):
            if not (step := view.step):
                return
            yield f"step{step}"
            for name, selector in [("answered", "[data-answer]"), ("done", "[data-action=show]")]:
                if view.root.locator(selector).count():
                    view.root.locator(selector).first.dispatch_event("click")
                    yield f"step{step}-{name}"
            view.tap("next")

    def inspect(self, demo, screens=SCREENS, *, lesson=False, pictures=None):
        """Return the faults on each screen. `pictures` starts the paths of any screenshots."""
        found = []
        self.load(demo)
        for screen in screens:
            self.switch(screen)
            places = None
            for moment in self.moments(lesson):
                found += [f"{screen}, {moment}: {fault}" for fault in self.faults()]
                before, places = places, self.view.root.evaluate(_PLACES)
                if before and not np.allclose(before, places, rtol=0, atol=2):
                    found.append(f"{screen}, {moment}: jump: from {before} to {places}")
                if pictures:
                    self._picture(f"{pictures}-{screen}-{moment}.png", screen)
        return found

    def survey(self, demos):
        """Return the faults of some demos, given by name, on every screen."""
        return [f"{name}, {fault}" for name, demo in demos.items() for fault in self.inspect(demo)]

    def _picture(self, path, screen):
        size = self.page.viewport_size
        if screen != "present":  # A window as tall as the demo has every plot drawn.
            height = int(self.view.root.bounding_box()["height"]) + 40
            self.page.set_viewport_size({**size, "height": max(height, size["height"])})
        self.view.drawn()
        clip = None if screen == "present" else self.view.root.bounding_box()
        self.page.screenshot(path=path, clip=clip)
        self.page.set_viewport_size(size)


def make(name, table):
    """Make a demo of the catalog on its own data ("default"), or on an awkward table."""
    if table == "default":
        return catalog.DEMOS[name]()
    return catalog.build(name, *awkward.TABLES[table]())


def main():
    tables = ["default", *awkward.TABLES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("demos", nargs="+", choices=list(catalog.DEMOS), metavar="demo")
    parser.add_argument("--tables", nargs="+", choices=[*tables, "all"], default=["default"])
    parser.add_argument("--screens", nargs="+", choices=list(SCREENS), default=list(SCREENS))
    parser.add_argument("--lesson", action="store_true", help="go through the lesson's steps")
    parser.add_argument("--pictures", type=Path, help="a folder for screenshots")
    parser.add_argument("--plotly", action="store_true", help="wait for plotly: slower")
    args = parser.parse_args()
    count = 0
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        page = hosts.launch(playwright).new_page()
        page.on("pageerror", lambda error: print("error in the page:", error.stack))
        screens = Screens(page, folder, plotly=args.plotly)
        for name in args.demos:
            for table in tables if "all" in args.tables else args.tables:
                start = args.pictures and args.pictures / f"{name}-{table.replace(' ', '_')}"
                demo = make(name, table)
                faults = screens.inspect(demo, args.screens, lesson=args.lesson, pictures=start)
                print(f"{name} on {table}:", *faults or ["no faults"], sep="\n  ", flush=True)
                count += len(faults)
    return 1 if count else 0


if __name__ == "__main__":
    sys.exit(main())
