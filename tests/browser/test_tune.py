"""tune_demo in JupyterLab, worked with a real mouse and keyboard."""

import numpy as np
import pytest
from playwright.sync_api import expect

import lindemo as ld
from tests.browser.driver import DemoView
from tests.browser.proxy import delayed

COMMUTE = ld.load_dataset("commute")
X = np.column_stack([np.ones(len(COMMUTE)), COMMUTE["departure_hour"], COMMUTE["day_of_month"]])
Y = COMMUTE["minutes"].to_numpy(float)
SETUP = "import lindemo as ld, ipywidgets, time\ncommute = ld.load_dataset('commute')"
LINE = "demo = ld.tune_demo(commute, 'minutes', 'departure_hour')\ndemo"
PLANE = "demo = ld.tune_demo(commute, 'minutes', ['departure_hour', 'day_of_month'])\ndemo"


def mse(weights):
    return np.mean((Y - X[:, : len(weights)] @ weights) ** 2)


def test_dragging_typing_revealing_and_resetting_agree_with_numpy_and_python(lab, page):
    notebook = lab.open(page, SETUP, PLANE)
    view = DemoView(page)
    start, box = notebook.python("demo.weights"), view.stage().bounding_box()

    view.drag("w1", 0.3)
    notebook.wait_for("demo.w1", view.value("w1"))
    weights = notebook.python("demo.weights")
    assert weights[1] < -5
    assert X.mean(axis=0) @ weights == pytest.approx(X.mean(axis=0) @ start)  # It pivoted.
    assert view.readout("mse") == pytest.approx(mse(weights), rel=1e-12)
    assert view.readout("xte0") == pytest.approx(np.sum(Y - X @ weights))
    notebook.wait_for("list(demo.attempts)", [pytest.approx(mse(w)) for w in (start, weights)])

    view.type("w2", "123.456789012345")
    notebook.wait_for("demo.weights", [*weights[:2], 123.456789012345])
    assert float(view.control("w2").get_attribute("max")) > 123.5
    view.type("w2", "oops")
    expect(view.root.locator('[data-box="w2"]')).to_have_attribute("aria-invalid", "true")
    assert view.readout("mse") == pytest.approx(mse([*weights[:2], 123.456789012345]))

    notebook.python(setup="demo.weights = [141.0001, -8.1, 0.05]")
    expect(view.root.get_by_role("status")).to_contain_text("Within 1%")
    expect(view.root.locator("code")).to_have_text("w = [141.0001, -8.1, 0.05]")

    view.press("reveal")
    expect(view.root.get_by_role("status")).to_contain_text("The best fit")
    best = np.linalg.lstsq(X, Y)[0].tolist()
    notebook.wait_for("demo.weights", pytest.approx(best, rel=1e-11))
    assert notebook.python("demo.mse == demo.best_mse")
    assert view.stage().bounding_box() == pytest.approx(box, abs=0.5)  # Nothing has jumped.

    view.press("reset")
    notebook.wait_for("demo.weights", start)
    view.control("w0").press("ArrowRight")
    step = notebook.python("demo.controls['w0'].step")
    notebook.wait_for("demo.w0", pytest.approx(start[0] + step))


def sweep(view, name, moves=60):
    """Drag slowly to the right, and return the slider's value and the MSE after each move."""
    box, seen = view.control(name).bounding_box(), []
    view.page.mouse.move(box["x"] + 20, box["y"] + box["height"] / 2)
    view.page.mouse.down()
    for i in range(moves):
        view.page.mouse.move(box["x"] + 24 + 3 * i, box["y"] + box["height"] / 2)
        seen.append((view.readout("mse"), view.value(name)))
    view.page.mouse.up()
    return np.array(seen).T


def assert_follows_the_mouse(view):
    errors, values = sweep(view, "w0")
    assert (np.diff(values) > 0).all()  # Neither a stall nor a snap back.
    np.testing.assert_allclose(errors, [mse([value, 0]) for value in values])
    return values[-1]


def test_a_linked_slider_does_not_fight_a_drag(lab, page):
    link = """stock = ipywidgets.FloatSlider(min=0, max=300, step=0.7)
ipywidgets.link((demo, "w0"), (stock, "value"))
stock"""
    notebook = lab.open(page, SETUP, LINE, link)
    last = assert_follows_the_mouse(DemoView(page))
    # Once the mouse lets go, the stock slider may write its own rounding back.
    notebook.wait_for("[demo.w0, stock.value]", pytest.approx([last, last], abs=0.36))


def test_a_drag_does_not_wait_for_a_busy_kernel(lab, page, tmp_path):
    notebook = lab.open(page, SETUP, LINE)
    view, flag = DemoView(page), tmp_path / "go on"
    notebook.start(f"import os\nwhile not os.path.exists({str(flag)!r}): pass")
    last = assert_follows_the_mouse(view)
    flag.touch()
    notebook.wait_for("demo.w0", last)


def test_a_drag_does_not_wait_for_a_slow_network(lab, page):
    with delayed(lab.port, 0.15) as port:
        notebook = lab.open(page, SETUP, LINE, port=port)
        view = DemoView(page)
        notebook.log_messages()
        last = assert_follows_the_mouse(view)
        notebook.wait_for("demo.w0", last)
        assert view.value("w0") == last
        sent = page.evaluate("sent")
        assert 3 < len(sent) <= 2 + np.ptp(sent) / 100  # At most ten a second.


@pytest.mark.parametrize("flip", [1, -1])
def test_a_line_over_skewed_data_tilts_about_the_mean(exported, flip):
    random = np.random.default_rng(0)
    x = flip * random.lognormal(size=3000)
    view = exported(ld.tune_demo(x, 5 + 3 * abs(x) + random.normal(size=len(x))))
    level, knobs = view.value("w0"), view.root.locator(".ld-handle")
    assert knobs.count() == 2  # The other end is too near the mean to be a lever.
    box = knobs.last.bounding_box()
    across, down = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    view.stroke((across, down), (across, down - 120))
    assert flip * view.value("w1") > 1
    assert view.value("w0") + view.value("w1") * x.mean() == pytest.approx(level, abs=0.02)
