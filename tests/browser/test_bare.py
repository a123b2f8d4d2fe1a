"""A demo with no other widget around it, which must also work on Colab's library versions."""

import pytest

import lindemo as ld
from tests.browser.dragging import LINE, PLANE, drag_and_check, making
from tests.browser.driver import DemoView


def test_a_line_and_a_plane_follow_the_mouse_in_jupyterlab(lab, page):
    cells = [
        f"import lindemo as ld\nline = {making(LINE)}\nline",
        f"plane = {making(PLANE)}\nplane",
    ]
    notebook = lab.open(page, *cells)
    for index, (name, x) in enumerate({"line": LINE, "plane": PLANE}.items()):
        weights, mse = drag_and_check(DemoView(page, index), x)
        notebook.wait_for(f"{name}.weights", pytest.approx(weights))
        assert notebook.python(f"{name}.mse") == pytest.approx(mse, rel=1e-9)


@pytest.mark.parametrize("x", [LINE, PLANE], ids=["line", "plane"])
def test_an_export_follows_the_mouse(exported, x):
    demo = ld.tune_demo(ld.load_dataset("commute"), "minutes", x)
    demo.weights, mse = drag_and_check(exported(demo), x)
    assert demo.mse == pytest.approx(mse, rel=1e-9)
