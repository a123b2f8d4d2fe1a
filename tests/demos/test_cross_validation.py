import json

import numpy as np
import pandas as pd
import pytest

import lindemo as ld
from lindemo import live
from tests import awkward, oracles

DIABETES = ld.load_dataset("diabetes")[:43]


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
def test_each_fold_is_scaled_and_fitted_as_a_pipeline_would(penalty):
    demo = ld.cross_validation_demo(DIABETES, "target", folds=4, penalty=penalty)
    X, y = DIABETES.drop(columns="target"), DIABETES["target"]
    for strength in demo.formulas["strength"].options[::3]:
        demo.set(strength=strength, fold=3)
        errors = oracles.penalised_errors(X, y, penalty, strength, 4)
        assert demo.fold_errors == pytest.approx(errors)
        assert (demo.fold_mse, demo.cv_mse) == pytest.approx((errors[2], errors.mean()))


@pytest.mark.parametrize("x", ["bmi", ["bmi", "bp"]])
def test_the_misses_drawn_make_the_folds_error_and_every_row_has_one_turn(x):
    demo, seen = ld.cross_validation_demo(DIABETES, "target", x), []
    for fold in range(1, 6):
        demo.fold = fold
        (sticks,) = (np.reshape(t.y, (-1, 3)) for t in demo.figure.data if t.name == "misses")
        assert np.nanmean((sticks[:, 0] - sticks[:, 1]) ** 2) == pytest.approx(demo.fold_mse)
        seen.append(~np.isnan(sticks[:, 0]))
    assert np.sum(seen, axis=0).tolist() == [1] * 43


@pytest.mark.parametrize("several", [False, True])
@pytest.mark.parametrize("name", awkward.TABLES)
def test_the_lesson_agrees_with_an_oracle(name, several):
    data, y, x = awkward.TABLES[name]()
    assert ld.cross_validation_demo(data, y, penalty="lasso" if several else None).steps
    x, setting = (x, "strength") if several else (x[:1], "degree")
    demo = ld.cross_validation_demo(data, y, x)
    assert len(json.dumps(demo.get_state())) < 500_000
    X, y = oracles.numbers(data, y, x)
    options = demo.formulas[setting].options
    errors = np.array(
        [
            oracles.penalised_errors(X, y, "ridge", option)
            if several
            else oracles.polynomial_errors(X[:, 0], y, option)
            for option in options
        ]
    )
    visits = {visit.step.name: visit for visit in live.rehearse(demo)}
    assert visits["choose"].answer[0] == options[errors.mean(axis=1).argmin()]
    assert visits["alone"].answer == (np.ptp(errors.argmin(axis=0)) > 0)
    first = errors[options.index(visits["hold out"].asked[setting]), 0]
    assert f"It is {live.written(first, '.3g')}." in visits["hold out"].why
    demo.set(**visits["refit"].solved)
    assert demo.cv_mse == pytest.approx(errors.mean(axis=1).min()) and "✓" in repr(demo)


@pytest.mark.parametrize("named", [False, True])
def test_a_wide_table_is_validated_whole_and_the_page_stays_small(named):
    X, y = np.split(np.random.default_rng(0).normal(size=(60, 301)), [300], axis=1)
    table = pd.DataFrame(X).add_prefix("gene ")
    x = list(table) if named else None
    demo = ld.cross_validation_demo(table.assign(y=y), "y", x, penalty="ridge")
    errors = oracles.penalised_errors(X, y[:, 0], "ridge", demo.strength)
    assert demo.fold_errors == pytest.approx(errors) and len(json.dumps(demo.get_state())) < 100_000


def test_a_hard_fold_is_not_called_overfitting_nor_a_near_tie_a_win():
    x, y = np.arange(200) % 2, np.random.default_rng(0).normal(size=200)
    y = np.where(ld.cross_validation_demo(x, y).row_folds == 1, 1.5 * y, y)
    assert "hard one" in live.rehearse(ld.cross_validation_demo(x, y))[1].why
    demo = ld.cross_validation_demo(x, y + 0.4 * x)
    flat, line = (oracles.polynomial_errors(x, y + 0.4 * x, degree).mean() for degree in (0, 1))
    assert ("simpler" in live.rehearse(demo)[4].why) == (line < flat <= 1.02 * line)


def test_a_perfect_line_chooses_the_simplest_degree_that_fits():
    x = np.arange(30.0)
    assert ld.cross_validation_demo(x, 32 + 1.8 * x).best_degree == 1


def test_unrevealed_it_does_not_say_which_degree_is_best():
    demo = ld.cross_validation_demo(reveal=False)
    demo.degree = 3
    assert not demo.steps and "✓" not in repr(demo) and "best" not in repr(demo)
    assert not {"best", "mean curve", "fold curves"} & {t.name for t in demo.figure.data}


@pytest.mark.parametrize("bad", [{"folds": 1}, {"folds": 2.5}, {"folds": 21}, {"penalty": "l2"}])
def test_a_bad_option_is_named(bad):
    with pytest.raises(ValueError, match=f"{next(iter(bad))} must be"):
        ld.cross_validation_demo(**bad)
