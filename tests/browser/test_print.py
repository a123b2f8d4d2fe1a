"""What reaches the paper, read back from a real PDF."""

import numpy as np
import pypdfium2
import pytest

import lindemo as ld
from lindemo import live
from lindemo.kit import marks
from tests.browser.driver import where

SPAN = dict(range=[0, 10])


def printed(view, width="210mm"):
    """Return the first page as an array of pixels, and as text."""
    with pypdfium2.PdfDocument(view.page.pdf(width=width, height="297mm")) as pdf:
        picture = np.asarray(pdf[0].render(scale=1.5).to_pil().convert("RGB"), dtype=int)
        return picture, pdf[0].get_textpage().get_text_bounded()


def dots_and_line(count):
    level = live.Slider("level", 0, 10, value=2)
    dots = marks.points(np.linspace(1, 9, count), np.full(count, 6), color="#ff0000", size=10)
    line = marks.curve(np.array([0, 10]), level * np.ones(2), color="#0000ff", width=6)
    panel = live.Panel([dots, line], x=dict(SPAN, title="across"), y=SPAN)
    return live.Demo("Print", [panel], readouts=[live.Readout("height", level)])


@pytest.mark.parametrize("count", [20, 300])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_still_and_moving_marks_print_dark_on_white(exported, new_page, count, scheme):
    view = exported(dots_and_line(count), new_page(color_scheme=scheme))
    before = view.picture()
    picture, text = printed(view)
    dots, line = where(picture, "#ff0000"), where(picture, "#0000ff")
    assert len(dots) > 1000 and len(line) > 1000 and "across" in text
    # Between the two lie the paper and the grid, and to their left the ticks.
    between = picture[dots[:, 1].max() + 5 : line[:, 1].min() - 5]
    left, right = line[:, 0].min(), line[:, 0].max()
    assert np.median(between[:, left:right]) == 255 and between[:, left:right].min() < 240
    assert between[:, left - 25 : left].min() < 100
    view.drawn()
    assert np.array_equal(view.picture(), before)


def test_a_zoomed_plot_prints_as_it_is_zoomed(exported):
    view = exported(dots_and_line(300))
    view.stage().hover()
    view.root.locator("[data-title=Zoom]").click()
    view.stroke(view.pixel(2.1, 5.1), view.pixel(3.9, 6.9))
    picture, text = printed(view)
    assert len(where(picture, "#ff0000")) > 1000 and not len(where(picture, "#0000ff"))
    assert "3.5" in text and "6.4" in text


def test_on_narrow_paper_the_plot_leaves_room_for_the_main_number(exported):
    view = exported(ld.tune_demo(x="X0"))
    number = view.root.locator("[data-readout=mse]")
    number.evaluate("(el) => (el.style.color = '#ff00ff')")
    assert len(where(printed(view, "140mm")[0], "#ff00ff")) > 200
