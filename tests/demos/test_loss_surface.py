import numpy as np
import pytest

import lindemo as ld


def rings(demo):
    return [np.array([t.x, t.y]) for t in demo.figure.data if getattr(t, "fill", None) == "toself"]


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
