"""Hands on the demos of confounding, cross-validation, collinearity and penalties."""

import pytest

import lindemo as ld

DIABETES = ld.load_dataset("diabetes")[:40]


def test_the_dot_moves_both_slopes(exported):
    view = exported(ld.collinearity_demo())
    view.stroke(view.pixel(0, 0), view.pixel(-2, 1))
    assert (view.readout("w1"), view.readout("w2")) == pytest.approx((-2, 1), abs=0.1)


def test_each_penalty_has_its_own_range_of_strengths(exported):
    demo = ld.regularization_demo(DIABETES.assign(target=2000 * DIABETES["target"]), "target")
    view = exported(demo)
    view.stroke(view.pixel(1e3, 0, 1), view.pixel(1e4, 0, 1))
    assert view.value("strength") == pytest.approx(1e4, rel=0.1)
    mse = view.readout("mse")
    view.root.get_by_role("radio", name="ridge").check()
    view.frames()
    assert view.value("strength") < 10 and view.readout("mse") == pytest.approx(mse, rel=0.01)
    view.drag("strength", 0.5)
    demo.set(penalty="ridge", strength=view.value("strength"))
    assert demo.strength < 10
    assert view.readout("validation_mse") == pytest.approx(demo.validation_mse, rel=2e-3)


def test_dragging_on_the_errors_chooses_a_strength(exported):
    demo = ld.cross_validation_demo(DIABETES, "target", penalty="ridge")
    view = exported(demo)
    view.stroke(view.pixel(0.01, demo.cv_mse, 1), view.pixel(10, demo.cv_mse, 1))
    view.drag("fold", 1)
    options = demo.formulas["strength"].options
    demo.set(strength=min(options, key=lambda option: abs(option - 10)), fold=5)
    assert view.readout("fold_mse") == pytest.approx(demo.fold_mse, rel=1e-3)


def test_taking_out_the_third_variable_flips_the_slope(exported):
    demo = ld.confounding_demo()
    view = exported(demo)
    assert view.readout("slope") < 0
    view.drag("held", 1)
    assert view.readout("slope") == pytest.approx(demo.adjusted_slope, rel=1e-3)
