"""Check how demos are laid out on a phone, in a notebook and in Present, and take their pictures.

python -m tests.browser.screens tune_demo --tables default "long names" --lesson --pictures out
"""

import argparse
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from lindemo import live
from lindemo.live import page as pages
from tests import awkward, catalog
from tests.browser import hosts
from tests.browser.driver import DemoView

#: Each screen's width and height, and the margin that a notebook keeps for its prompts.
SCREENS = {"phone": (390, 844, 0), "notebook": (850, 900, 90), "present": (1280, 720, 0)}
CHECK = (Path(__file__).parent / "legibility.js").read_text("utf-8").rstrip().rstrip(";")

# Wait until nothing has changed size for some frames, and each plot has caught up with its room.
_AT_REST = """async (host) => {
  const sizes = () => [...host.querySelectorAll(".ld-demo, .ld-stage, .ld-marks, .main-svg")]
    .map((el) => `${el.clientWidth} ${el.clientHeight}`).join();
  const behind = () => [...host.querySelectorAll(".ld-stage .main-svg")].some((svg) =>
    svg.clientWidth && Math.abs(svg.clientWidth - svg.closest(".ld-stage").clientWidth) > 1);
  for (let calm = 0, last, tries = 0; calm < 3 && tries < 300; tries++) {
    await new Promise(requestAnimationFrame);
    calm = last === (last = sizes()) && !behind() ? calm + 1 : 0;
  }
}"""

_NO_WEBGL = """const real = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
  return kind.includes("webgl") ? null : real.call(this, kind, ...rest);
};"""


class Screens:
    """One page, with one copy of the front end and plotly.js, that shows demos in turn."""

    def __init__(self, page, folder, *, webgl=True):
        self.page = page
        if not webgl:  # The check cannot read a 3D plot, and software draws one slowly.
            page.add_init_script(_NO_WEBGL)
        seed = live.Demo("Seed", [live.Panel([dict(x=[0, 1], y=[0, 1])])])
        self.address = seed.to_html(Path(folder) / "screens.html").as_uri()
        page.emulate_media(reduced_motion="reduce")
        page.goto(self.address)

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
        self.view = DemoView(self.page)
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
        self.page.evaluate("scrollTo(0, 0)")
        self.view.root.evaluate(_AT_REST)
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
            for moment in self.moments(lesson):
                found += [f"{screen}, {moment}: {fault}" for fault in self.faults()]
                if pictures:
                    self._picture(f"{pictures}-{screen}-{moment}.png", screen)
        return found

    def survey(self, demos):
        """Return the faults of some demos, given by name, on every screen."""
        return [f"{name}, {fault}" for name, demo in demos.items() for fault in self.inspect(demo)]

    def _picture(self, path, screen):
        for stage in self.view.root.locator(".ld-stage:visible").all():
            stage.scroll_into_view_if_needed()  # A 3D plot is built when it comes into view.
        self.page.evaluate("scrollTo(0, 0)")
        self.page.wait_for_timeout(250)
        clip = None if screen == "present" else self.view.root.bounding_box()
        self.page.screenshot(path=path, clip=clip, full_page=screen != "present")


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
    args = parser.parse_args()
    count = 0
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        page = hosts.launch(playwright).new_page()
        page.on("pageerror", lambda error: print("error in the page:", error.stack))
        screens = Screens(page, folder)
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
