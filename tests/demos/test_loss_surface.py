import numpy as np
import pytest

import lindemo as ld
from lindemo import live
from tests import awkward


def rings(demo):
    return [np.array([t.x, t.y]) for t in demo.figure.data if getattr(t, "fill", None) == "toself"]


def symbols(demo):
    return [trace.marker.symbol for trace in demo.figure.data]


def mse(X, y, weights):
    return np.mean((y[:, None] - X @ weights) ** 2, axis=0)


@pytest.mark.parametrize(("pair", "places"), [("w₁ and w₂", [1, 2]), ("w₀ and w₂", [0, 2])])
def test_contours_and_bowl_are_the_mse_over_the_chosen_pair(pair, places):
    data = ld.load_dataset("synthetic")
    X, y = ld.design_matrix(data, ["X0", "X1"]).to_numpy(), data["Y"].to_numpy()
    demo = ld.loss_surface_demo(data, "Y")
    demo.set(w0=4, w1=0.1, w2=-0.3, pair=pair)

    def over(points):
        weights = np.tile(demo.weights[:, None], points.shape[1])
        weights[places] = points
        return mse(X, y, weights)

    levels = np.array([over(ring) for ring in rings(demo)])
    assert np.ptp(levels, axis=1) == pytest.approx(np.zeros(7), abs=1e-9)
    written = [float(t.text) for t in demo.figure.data if getattr(t, "mode", None) == "text"]
    assert written == pytest.approx(levels[1::2, 0], rel=0.005)

    demo.view = "bowl"
    bowl = demo.figure.data[0]
    assert np.ravel(bowl.z) == pytest.approx(over(np.reshape([bowl.x, bowl.y], (2, -1))))


def test_a_valley_too_thin_to_see_is_drawn_about_the_mean():
    data = ld.load_dataset("gapminder")
    demo = ld.loss_surface_demo(data, "lifeExp", "year")
    assert demo.figure.layout.xaxis.title.text == "height at the mean"
    X = np.column_stack([np.ones(len(data)), data["year"] - data["year"].mean()])
    assert np.ptp(mse(X, data["lifeExp"].to_numpy(), rings(demo)[2])) < 1e-6


def test_one_weight_gives_a_parabola():
    x, y = np.array([1.0, 2, 4]), np.array([2.0, 3, 9])
    curve = ld.loss_surface_demo(x, y, intercept=False).figure.data[0]
    assert curve.y == pytest.approx(mse(x[:, None], y, np.array([curve.x])))


def test_homework_has_no_mark_button_or_lesson():
    for intercept in True, False:
        demo = ld.loss_surface_demo(intercept=intercept, reveal=False)
        assert not demo.steps and not hasattr(demo, "reveal")
        assert "x" in symbols(ld.loss_surface_demo(intercept=intercept))
        assert "x" not in symbols(demo)


@pytest.mark.parametrize(
    ("shift", "answer"), [(5, "Lower"), (-5, "Higher"), (0, "It hardly helps")]
)
def test_the_lesson_reads_the_lean_of_the_valley_from_the_data(shift, answer):
    x = np.arange(-4.0, 5)
    valley = live.rehearse(ld.loss_surface_demo(x + shift, x + np.cos(2 * x)))[3]
    assert valley.options[valley.answer] == answer


def test_the_lesson_owns_up_to_a_level_bottom():
    x = np.arange(9.0)
    demo = ld.loss_surface_demo(np.column_stack([x, 2 * x]), np.cos(x))
    assert "many weights tie" in live.rehearse(demo)[-1].text
    assert "one bottom" in live.rehearse(ld.loss_surface_demo(intercept=False))[-1].text


@pytest.mark.thorough
@pytest.mark.parametrize("table", awkward.TABLES)
def test_the_lessons_answers_are_those_of_least_squares(table):
    data, y, x = awkward.TABLES[table]()
    demo, data = ld.loss_surface_demo(data, y, x[:2]), data.dropna(subset=[*x, y])
    X, y = data[x[:2]].to_numpy(float), data[y].to_numpy(float)
    _, guess, _, valley, _ = live.rehearse(demo)
    # A very thin valley is drawn with the model's height at the mean held, in place of w₀.
    centre = X.mean(0) * ("height at the mean" in repr(demo))
    demo.set(**guess.asked)
    level, columns = demo.w0 + centre @ demo.weights[1:], X - centre
    sizes = np.linalg.norm(columns, axis=0)
    slopes = np.linalg.lstsq(columns / sizes, y - level)[0] / sizes
    assert guess.answer == pytest.approx(slopes, rel=1e-6, abs=0)

    demo.set(**valley.asked)
    e, excess = y - demo.w0 - X @ demo.weights[1:], demo.excess
    pull = e @ columns[:, 0] / sizes[0]
    assert valley.answer == (int(pull < 0) if pull**2 / len(y) > 0.02 * excess else 2)
