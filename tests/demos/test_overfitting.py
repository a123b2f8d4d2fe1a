import numpy as np
import pytest
from numpy.polynomial import Legendre
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error

import lindemo as ld
from lindemo import live
from tests import awkward

COMMUTE = ld.load_dataset("commute")


def named(demo, name):
    return next(trace for trace in demo.figure.data if trace.name == name)


@pytest.mark.parametrize(("degree", "sample"), [(1, 1), (3, 5), (6, 12)])
def test_errors_and_curve_match_scikit_learn(degree, sample):
    demo = ld.overfitting_demo(COMMUTE, "minutes", "departure_hour")
    demo.set(degree=degree, sample=sample)
    trained = np.zeros(65, bool)
    trained[demo.train_rows] = True
    X, y = np.vander(COMMUTE.departure_hour - 8, degree + 1), COMMUTE.minutes
    model = LinearRegression().fit(X[trained], y[trained])
    for score, rows in [(demo.train_mse, trained), (demo.validation_mse, ~trained)]:
        assert score == pytest.approx(mean_squared_error(y[rows], model.predict(X[rows])))
    curve = named(demo, "fit")
    np.testing.assert_allclose(curve.y, model.predict(np.vander(curve.x - 8, degree + 1)))
    assert sorted(named(demo, "training rows").y) == sorted(y[trained])


def test_every_default_sample_makes_the_point():
    demo = ld.overfitting_demo()
    for _ in range(12):
        training, validation = (t.y for t in demo.figure.data if t.xaxis == "x2" and len(t.x) == 21)
        assert (np.diff(training) <= 0).all()
        assert validation[20] > validation[1] > validation[int(demo.best_degree)]
        demo.degree = 20
        assert "too bunched" not in repr(demo)
        demo.resample()
    assert demo.sample == 1


def test_resampling_leaves_the_earlier_fit_behind():
    demo = ld.overfitting_demo()
    first = named(demo, "fit").y
    demo.resample()
    earlier = named(demo, "earlier fits").y
    np.testing.assert_array_equal(earlier[np.isfinite(earlier)], first)
    assert not np.allclose(named(demo, "fit").y, first)


def test_a_degree_that_x_cannot_fix_is_said_to_be_so():
    demo = ld.overfitting_demo(np.arange(40.0) % 3, np.sin(np.arange(40.0)))
    demo.degree = 3
    assert "a degree above 2" in repr(demo)


def test_train_size():
    assert len(ld.overfitting_demo(train_size=50).train_rows) == 50
    for size in (0, 0.5, 87):
        with pytest.raises(
            ValueError, match="train_size must be a whole number of rows from 1 to 86"
        ):
            ld.overfitting_demo(train_size=size)
    with pytest.raises(ValueError, match="data has 1 row"):
        ld.overfitting_demo([2.0], [3.0])


def test_without_reveal_nothing_gives_the_best_degree_away():
    demo = ld.overfitting_demo(reveal=False, title="Guess")
    demo.degree = 5
    assert repr(demo).startswith("Guess") and not demo.steps
    assert not any(word in repr(demo) for word in ("✓", "best degree", "fitting"))
    assert [trace.name for trace in demo.figure.data if len(trace.x) == 21] == ["training"]
    assert "best" not in [trace.name for trace in demo.figure.data]


@pytest.mark.parametrize("seed", range(3))
def test_every_row_of_a_large_table_validates(seed):
    random = np.random.default_rng(seed)
    x = [random.uniform, random.normal, random.lognormal][seed](size=30_000) + 2000
    y = 1e6 + np.sin(x) + random.normal(size=len(x))
    y[:3] += 10_000
    demo = ld.overfitting_demo(x, y, train_size=100)
    for degree in (0, 1, 4, 9):
        demo.set(degree=degree, sample=degree + 1)
        trained = np.isin(np.arange(len(x)), demo.train_rows)
        errors = (y - Legendre.fit(x[trained], y[trained], degree)(x)) ** 2
        assert demo.validation_mse == pytest.approx(errors[~trained].mean(), rel=1e-5)
        assert sorted(named(demo, "training rows").y) == sorted(y[trained])
        assert sorted(named(demo, "validation rows").y)[-3:] == sorted(y[:3])


@pytest.mark.parametrize("n", [200, 5000])
def test_an_error_too_large_for_a_float_is_not_the_best(n):
    x, y = np.random.default_rng(0).normal(size=(2, n))
    x[0] = 1e30
    demo = ld.overfitting_demo(x, y)
    demo.degree = 20
    assert 0 not in demo.train_rows
    assert demo.validation_mse == np.inf and demo.best_degree == 0


@pytest.mark.thorough
@pytest.mark.parametrize("name", awkward.TABLES)
def test_the_lessons_answers_are_those_of_numpy(name):
    data, y, x = awkward.TABLES[name]()
    demo = ld.overfitting_demo(data, y, x[0])
    visits = {visit.step.name: visit for visit in live.rehearse(demo)}
    rows = data[[x[0], y]].astype(float)
    trained = np.isin(np.arange(len(rows)), demo.train_rows)
    points, (others, observed) = (rows[part].dropna().to_numpy().T for part in (trained, ~trained))
    errors = [
        np.mean((observed - Legendre.fit(*points, degree, full=True)[0](others)) ** 2)
        for degree in range(visits["validate"].asked["degree"] + 1)
    ]
    assert visits["best"].answer[0] == np.argmin(errors)
    assert visits["validate"].answer == np.digitize(errors[-1] / errors[1], [0.9, 1.1])
