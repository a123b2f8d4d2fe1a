"""Restore and Link, in exported pages."""

import base64
import json

import numpy as np
import plotly.graph_objects as go
import pytest
from playwright.sync_api import expect

from lindemo import live
from lindemo.live import page as pages
from tests.browser.driver import DemoView

X = np.arange(5.0)
Y = np.array([31.4159, 27.1828, 16.1803, 14.1421, 57.7215])

# Sent out by a lecturer, and so never to stop working: slope 1.25, "absolute", the third height
# raised by 10, rows 1 and 3 selected, step 2.
VERSION_1 = (
    "#lindemo=1.eyJkZW1vIjogIjRjYzZjZGQyIiwgIm50aCI6IDAsICJjb250cm9scyI6IHsic2xvcGUiOiAxLjI1LCA"
    "iY291bnQiOiAzLCAibG9zcyI6IDEsICJoZWlnaHRzIjogW1syLCAxMF1dLCAiY2hvc2VuIjogWzEsIDNdfSwgInN0Z"
    "XAiOiAyLCAidmlld3MiOiBbbnVsbCwgbnVsbF19"
)


def small_demo(y=Y, high=2):
    slope, count = live.Slider("slope", 0, high, value=1), live.Slider("count", 1, 9, 1, value=3)
    loss = live.Choice("loss", ["squared", "absolute"])
    heights, chosen = live.Points("heights", y), live.Selection("chosen", 5)
    changes = [(heights, heights + 10 * (X == 2)), (chosen, X % 2 == 1)]
    line = live.moving(go.Scatter(x=X, mode="lines"), y=slope * X)
    return live.Demo(
        "A small demo",
        [live.Panel([line]), live.Panel([dict(type="scatter3d", x=X, y=X**2, z=heights)])],
        controls=[slope, count, loss, live.Button("nudge", "Nudge", changes)],
        readouts=[
            live.Readout("total", heights.sum()),
            live.Readout("picked", (chosen * X).sum()),
            live.Readout("option", loss.index),
            live.Readout("moves", np.isfinite(live.Trail("path", slope, 9)).sum()),
        ],
        steps=[live.Step("One.", show=[slope]), live.Step("Two.", set={"slope": 0.5})],
    )


def shown(view):
    numbers = [view.readout(name) for name in ("total", "picked", "option")]
    return pytest.approx([view.value("slope"), *numbers, view.step])


USUAL = [1, Y.sum(), 0, 0, 0]


def button(view, action):
    return view.root.locator(f'[data-action="{action}"]')


def link_of(view):
    view.press("link")
    return view.root.get_by_role("textbox", name="Link").input_value()


def unpacked(address):
    return json.loads(base64.urlsafe_b64decode(address.split("lindemo=1.")[1] + "=="))


def packed(link):
    return "#lindemo=1." + base64.urlsafe_b64encode(json.dumps(link).encode()).decode().strip("=")


def test_work_is_offered_back_to_the_same_demo_and_data_and_never_applied_unasked(page, exported):
    view = exported(small_demo())
    expect(button(view, "restore")).to_be_hidden()
    view.type("slope", 1.75)
    view.press("nudge")
    view.press("reset")
    view.press("guide")
    view.press("next")  # Neither Reset nor what a lesson sets is the student's work.

    storage = page.evaluate("JSON.stringify(localStorage)")
    assert "1.75" in storage and not any(f"{y:.4f}"[:-1] in storage for y in [*Y, Y[2] + 10])

    expect(button(exported(small_demo(Y + np.eye(5)[0] / 1000)), "restore")).to_be_hidden()
    view = exported(small_demo())
    assert shown(view) == USUAL
    view.type("slope", 0.1)  # A slip does not take the offer away.
    view.press("restore")
    assert shown(view) == [1.75, Y.sum() + 10, 4, 0, 0]
    assert view.readout("moves") == 2
    expect(button(view, "restore")).to_be_hidden()


def test_storage_is_bounded_and_may_be_damaged_or_barred(page, exported):
    demo = live.Demo("Bare", controls=[live.Slider("a", 0, 1, value=0)])
    view = exported(demo)
    name = demo.snapshot()["spec"]["keeping"]["memory"]
    others = [[f"other {i}", {"controls": {"a": "x" * 5000}}] for i in range(300)]
    for text in ["{", "7", json.dumps([[name, {"controls": {"a": "x"}}]]), json.dumps(others)]:
        page.evaluate("(text) => localStorage.setItem('lindemo 1', text)", text)
        view = exported(demo)
        expect(button(view, "restore")).to_be_hidden()
    view.type("a", 0.5)
    assert page.evaluate("localStorage.getItem('lindemo 1').length") <= 200_000
    expect(button(exported(demo), "restore")).to_be_visible()

    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw 1 }})")
    view = exported(demo)
    view.type("a", 0.25)
    assert view.value("a") == 0.25


def test_a_link_opens_its_own_demo_at_that_moment_in_a_new_export(new_page, tmp_path):
    def export(*demos):
        body = "".join(pages.embed(demo.snapshot()) for demo in demos)
        (tmp_path / "page.html").write_text(pages.document("Two", body), "utf-8")

    export(small_demo(), small_demo())
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto((tmp_path / "page.html").as_uri())
    view = DemoView(page, 1)
    view.press("nudge")
    view.type("slope", 1.375)
    box = view.stage(1).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    view.stroke((x, y), (x + 60, y + 20))
    address = link_of(view)
    assert page.evaluate("navigator.clipboard.readText()") == address
    assert unpacked(address)["views"][1] is not None

    # A new demo above them, and one cell of the table put right.
    mended = Y + np.eye(5)[0]
    export(live.Demo("New", controls=[live.Slider("a", 0, 1)]), *[small_demo(mended)] * 2)
    page = new_page()
    page.goto(address)
    expect(page.locator(".lindemo").nth(2)).to_be_in_viewport()
    view = DemoView(page, 2)
    assert shown(view) == [1.375, mended.sum() + 10, 4, 0, 0]
    assert unpacked(link_of(view)) == unpacked(address)
    assert shown(DemoView(page, 1)) == [1, mended.sum(), 0, 0, 0]
    assert page.evaluate("localStorage.length") == 0


def test_a_version_1_link_opens_and_a_bad_one_gets_a_message_and_the_default(page, tmp_path):
    address = small_demo().to_html(tmp_path / "demo.html").as_uri()
    page.goto(address + VERSION_1)
    view = DemoView(page)
    moment = [1.25, Y.sum() + 10, 4, 1, 2]
    assert shown(view) == moment

    good = unpacked(VERSION_1)
    bad = [VERSION_1[:-9], VERSION_1.replace("=1.", "=2."), "#lindemo=", "#lindemo=1.%%%"]
    bad += [packed(other) for other in (None, 7, [], {}, "x" * 200_000)]
    for change in [
        {"demo": small_demo(high=50).snapshot()["spec"]["keeping"]["link"]},
        *({"nth": 1}, {"step": 3}, {"step": "2"}, {"controls": None}, {"controls": {}}),
        *({"asked": {"slope": 1}}, {"asked": "yes"}, {"asked": 1}),
        *({"views": []}, {"views": ["<img src=x>", None]}, {"views": [None, {"eye": "far"}]}),
    ]:
        bad.append(packed({**good, **change}))
    for name, value in [
        *[("slope", "1"), ("slope", None), ("slope", [1]), ("count", 2.5), ("__proto__", 1)],
        *[("loss", 2), ("loss", -1), ("chosen", [5]), ("chosen", ["length"]), ("path", [None])],
        *[("heights", [[9, 1]]), ("heights", [[0, "1"]]), ("heights", [3]), ("heights", 3)],
    ]:
        bad.append(packed({**good, "controls": {**good["controls"], name: value}}))

    message = view.root.get_by_text("This link is damaged or out of date")
    for fragment in bad:
        page.goto(address + fragment)
        expect(message, fragment[:300]).to_be_visible()
        view.frames()
        assert (view.value("slope"), view.step) == (1, 0)
        page.goto(address + VERSION_1)
        expect(message).to_have_count(0)
    view.frames()
    assert shown(view) == moment

    page.set_viewport_size({"width": 390, "height": 500})
    page.goto("about:blank")
    page.goto(address + bad[0])
    for part in (message, page.get_by_text("A small demo", exact=True)):
        expect(part).to_be_in_viewport()

    page.goto("about:blank")
    page.goto(address + bad[-1])
    expect(message).to_be_in_viewport()
    assert shown(view) == USUAL
