"""Use a demo in a page as a student does, and read back what it shows."""

import io

import numpy as np
from PIL import Image

THUMB = 16  # The width of Chromium's slider thumb, in pixels.


class DemoView:
    """The `index`th demo in a page or frame, scrolled into view and drawn."""

    def __init__(self, scope, index=0, *, plotly=True):
        self.root = scope.locator(".lindemo").nth(index)
        self.page = self.root.page
        self.plotly = plotly
        self.show()

    def show(self):
        self.root.wait_for()
        self.root.evaluate("(el) => el.scrollIntoView({block: 'center'})")
        self.drawn()

    def drawn(self):
        """Wait until plotly has taken over from the sketch in each plot on the screen."""
        if self.plotly:
            self.root.evaluate(
                """async (el) => {
                  // An observer knows, too, what a notebook's scroller has cut off.
                  const inView = (stage) => new Promise((resolve) => {
                    const observer = new IntersectionObserver(([{ intersectionRect }]) => {
                      observer.disconnect();
                      resolve(intersectionRect.width > 0 && intersectionRect.height > 0);
                    });
                    observer.observe(stage);
                  });
                  const waiting = () => Promise.all([...el.querySelectorAll(".ld-stage")].map(
                    (stage) => stage.parentElement.dataset.drawn !== "plotly" && inView(stage)));
                  for (let tries = 0; (await waiting()).includes(true); tries++) {
                    if (tries > 2400) throw new Error("A panel was never drawn.");
                    await new Promise((resolve) => setTimeout(resolve, 25));
                  }
                }"""
            )
        self.frames()

    def frames(self, count=3):
        self.root.evaluate(
            "async (_, n) => { while (n--) await new Promise(requestAnimationFrame) }", count
        )

    def control(self, name):
        return self.root.locator(f'[data-control="{name}"]')

    def value(self, name):
        """Return a slider's value as its typed box shows it."""
        return float(self.root.locator(f'[data-box="{name}"]').input_value())

    def readout(self, name):
        self.frames(2)
        return float(
            self.root.locator(f'[data-readout="{name}"]').first.get_attribute("data-value")
        )

    def drag(self, name, share, steps=8):
        """Drag a slider's thumb with the mouse, to a share of the way along it."""
        slider = self.control(name)
        box = slider.bounding_box()
        now = slider.evaluate("(el) => (el.value - el.min) / (el.max - el.min)")
        start, end = (box["x"] + THUMB / 2 + s * (box["width"] - THUMB) for s in (now, share))
        middle = box["y"] + box["height"] / 2
        self.stroke((start, middle), (end, middle), steps)

    def stroke(self, start, end, steps=8):
        """Press, move and release the mouse, in page pixels."""
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=steps)
        self.page.mouse.up()
        self.frames()

    def type(self, name, text):
        box = self.root.locator(f'[data-box="{name}"]')
        box.fill(str(text))
        box.press("Enter")
        self.frames()

    def press(self, action):
        self.root.locator(f'[data-action="{action}"]').click()
        self.frames()

    def tap(self, action):
        """Press a button without the mouse, which is quicker."""
        self.root.locator(f'[data-action="{action}"]').dispatch_event("click")

    @property
    def step(self):
        """The lesson's step on show, counted from 1, or 0 in the plain view."""
        return self.root.evaluate(
            "(el) => Number(el.querySelector('[data-guide-step]')?.dataset.guideStep ?? 0)"
        )

    def stage(self, index=0):
        """Return the `index`th plot on show, not counting small ones among the readouts."""
        return self.root.locator(".ld-panels .ld-stage:visible").nth(index)

    def pixel(self, x, y, index=0):
        """Return the page pixel at which plotly puts a point of a 2D plot."""
        self.drawn()
        box = self.stage(index).bounding_box()
        across, down = self.stage(index).evaluate(
            """(el, [x, y]) => {
              const {xaxis, yaxis} = el.firstChild._fullLayout;
              return [xaxis._offset + xaxis.d2p(x), yaxis._offset + yaxis.d2p(y)];
            }""",
            [float(x), float(y)],
        )
        return box["x"] + across, box["y"] + down

    def picture(self, index=0):
        """Return a plot as it is on the screen, as an (height, width, 3) array."""
        return as_array(self.stage(index).screenshot())


def as_array(png):
    with Image.open(io.BytesIO(png)) as image:
        return np.asarray(image.convert("RGB"), dtype=int)


def where(picture, color, tolerance=30):
    """Return the (x, y) of each pixel that is close to a "#rrggbb" colour."""
    close = np.abs(picture - list(bytes.fromhex(color[1:]))).max(axis=2) <= tolerance
    return np.argwhere(close)[:, ::-1]
