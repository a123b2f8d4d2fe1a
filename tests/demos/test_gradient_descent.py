import json
import re
from fractions import Fraction

import numpy as np
import pytest

import lindemo as ld
from lindemo import live
from tests import awkward

TIPS, COMMUTE = ld.load_dataset("tips"), ld.load_dataset("commute")


def by_hand(X, y, w, rate, step, standardize=False, batch="all"):
    """Return the weights after each step of a plain loop, in the data's own units."""
    centre, scale = (X.mean(0), X.std(0)) if standardize else (0 * X[0], 1 + 0 * X[0])
    design = np.column_stack([np.ones(len(y)), (X - centre) / scale])
    order, size = np.random.default_rng(0).permutation(len(y)), len(y) if batch == "all" else batch
    batches = np.split(order, range(size, len(y), size))
    path = [np.array([w[0] + centre @ w[1:], *(scale * w[1:])])]
    for i in range(step):
        rows = batches[i % len(batches)]
        path.append(
            path[-1] + rate * 2 * (y[rows] - design[rows] @ path[-1]) @ design[rows] / len(rows)
        )
    slopes = np.array(path)[:, 1:] / scale
    return np.column_stack([np.array(path)[:, 0] - slopes @ centre, slopes])


def mse(X, y, w):
    return np.mean((y - w[0] - X @ w[1:]) ** 2)


@pytest.fixture(scope="module", params=[["size"], ["total_bill", "size"]], ids=len)
def tips(request):
    x = request.param
    return ld.gradient_descent_demo(TIPS, "tip", x), TIPS[x].to_numpy(float), TIPS["tip"].to_numpy()


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    ("share", "step", "batch"),
    [
        *[(0.1, 0, "all"), (0.9, 1, "all"), (0.9, 2400, "all"), (1.1, 25, "all"), (9, 9, "all")],
        *[(0.2, 1, 8), (0.2, 500, 32), (0.05, 300, 1), (3, 9, 8)],
    ],
)
def test_each_step_is_the_one_that_a_loop_takes(tips, share, step, batch, standardize):
    demo, X, y = tips
    start = np.array([2, -0.5, 0.3])[: 1 + X.shape[1]]
    demo.set(**{f"w{j}": w for j, w in enumerate(start)}, standardize=standardize)
    demo.set(rate=share * demo.rate_limit, step=step, batch=batch)
    w = by_hand(X, y, start, demo.rate, step, standardize, batch)[-1]
    assert demo.weights == pytest.approx(w)
    assert demo.mse == pytest.approx(mse(X, y, w))


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("share", [0.3, 0.5, 0.99])
def test_the_steps_needed_are_the_fewest_that_come_within_one_percent(tips, share, standardize):
    demo, X, y = tips
    demo.reset()
    demo.standardize = standardize
    demo.rate = share * demo.rate_limit
    path = by_hand(X, y, np.zeros(1 + X.shape[1]), demo.rate, int(demo.steps_needed), standardize)
    assert mse(X, y, path[-1]) <= 1.01 * demo.best_mse < mse(X, y, path[-2])


def test_with_a_timestamp_the_steps_needed_match_exact_arithmetic():
    data, y, x = awkward.timestamp()
    demo = ld.gradient_descent_demo(data, y, x)
    # The gentlest curvature is 2 over the largest eigenvalue of the inverse of XᵀX/n.
    X = np.array([[Fraction(v) for v in (1, *row)] for row in data[x].to_numpy()])
    a, b, c = gram = X.T @ X / len(X)
    inverse = np.array([np.cross(b, c), np.cross(c, a), np.cross(a, b)]) / (
        gram[0] @ np.cross(b, c)
    )
    gentlest = 2 / np.linalg.eigvalsh(inverse.astype(float))[-1]
    best = ld.fit_ols(data, y, x)
    share = gentlest / 2 * (np.asarray(best.weights)[0] - demo.w0) ** 2 / (0.01 * best.mse)
    assert demo.steps_needed == pytest.approx(np.log(share) / (2 * demo.rate * gentlest), rel=1e-3)


@pytest.mark.parametrize("x", [["departure_hour"], ["departure_hour", "day_of_month"]], ids=len)
def test_play_goes_on_until_the_commute_has_converged(x):
    demo = ld.gradient_descent_demo(COMMUTE, "minutes", x)
    demo.step = 100
    assert demo.weights[1] > 0 and "✓" not in repr(demo)
    demo.play()
    best = np.asarray(ld.fit_ols(COMMUTE, "minutes", x).weights)
    assert demo.weights == pytest.approx(best, rel=0.02) and "✓" in repr(demo)


def test_standardised_contours_are_drawn_as_circles():
    demo = ld.gradient_descent_demo(COMMUTE, "minutes", "departure_hour")
    demo.standardize = True
    figure = demo.figure
    ring = figure.data[0]
    assert np.ptp(ring.x) == pytest.approx(np.ptp(ring.y))
    assert figure.layout.yaxis.scaleratio == pytest.approx(1)


def test_it_diverges_just_above_the_limit_until_x_is_standardised():
    demo = ld.gradient_descent_demo()
    demo.step = 0
    first = demo.mse
    demo.set(step=100, rate=0.99 * demo.rate_limit)
    assert demo.mse < first
    demo.rate = 1.01 * demo.rate_limit
    assert demo.mse > first and "Diverging" in repr(demo)
    demo.standardize = True
    assert demo.mse == pytest.approx(demo.best_mse)


@pytest.mark.parametrize("unit", [1e-6, 0.3, 1, 1e3, 1e9])
def test_ticking_standardise_helps_whatever_the_units(unit):
    demo = ld.gradient_descent_demo(TIPS["size"] * unit, TIPS["tip"])
    rate = demo.rate
    assert "✓" not in repr(demo)
    demo.drag("standardize", True)
    assert "✓" in repr(demo)
    demo.drag("standardize", False)
    assert demo.rate == rate


@pytest.mark.parametrize("batch", ["all", 8])
def test_a_run_is_stopped_before_it_overflows(batch):
    demo = ld.gradient_descent_demo(TIPS["size"] * 1e9, TIPS["tip"])
    demo.set(rate=2, step=1_000_000, batch=batch)
    assert np.isfinite(demo.mse) and re.search(r"stopped at step [12]\.", repr(demo))


def test_mini_batches_come_from_all_of_a_long_table_and_send_no_single_row():
    data, y, x = awkward.TABLES["100,000 rows"]()
    demo = ld.gradient_descent_demo(data, y, x)
    assert demo.controls["batch"].options == ["all", 32, 8]
    assert len(json.dumps(demo.snapshot())) < 500_000
    demo.set(batch=32, step=500, rate=0.01)
    w = by_hand(data[x].to_numpy(), data[y].to_numpy(), np.zeros(3), 0.01, 500, batch=32)[-1]
    assert demo.weights == pytest.approx(w)
    demo.step = 600
    assert demo.weights == pytest.approx(w) and "ends at step 500" in repr(demo)


def test_two_features_are_drawn_only_when_they_are_named():
    assert len(ld.gradient_descent_demo(TIPS, "tip").weights) == 2
    assert len(ld.gradient_descent_demo(TIPS, "tip ~ size + total_bill").weights) == 3
    with pytest.raises(ValueError, match="at most two features"):
        ld.gradient_descent_demo(TIPS, "tip", ["size", "day"])


def test_the_answers_can_be_hidden():
    demo = ld.gradient_descent_demo(reveal=False, title="Find the limit")
    assert not demo.steps and "best" not in [trace.name for trace in demo.figure.data]
    assert repr(demo).startswith("Find the limit")
    assert not re.search("best possible|diverges above|needs", repr(demo))


@pytest.mark.thorough
@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("table", awkward.TABLES)
def test_the_lesson_says_what_a_loop_does(table, count):
    data, y, x = awkward.TABLES[table]()
    demo = ld.gradient_descent_demo(data, y, x[:count])
    rows = data[[*x[:count], y]].dropna().to_numpy(float)
    X, y = rows[:, :-1], rows[:, -1]
    least = mse(X - X.mean(0), y, np.linalg.lstsq(np.c_[y * 0 + 1, X - X.mean(0)], y)[0])

    def path(state):
        start = np.array([state[f"w{j}"] for j in range(1 + count)])
        return by_hand(X, y, start, *(state[k] for k in ("rate", "step", "standardize", "batch")))

    visits = {visit.step.name: visit for visit in live.rehearse(demo)}
    first, many, larger = visits["first step"], visits["many steps"], visits["step size"]
    assert first.answer == pytest.approx(path(first.answered)[1][-2:], rel=1e-6, abs=1e-15)
    if many.solved["step"] <= 2000 and len(y) < 1000:
        assert mse(X, y, path(many.solved)[-1]) <= 1.01 * least
    flown = path(larger.answered)
    assert (larger.answer == 2) == (mse(X, y, flown[-1]) > mse(X, y, flown[0]))
    standard = visits["standardise"]
    assert mse(X, y, path(standard.solved)[-1]) <= 1.01 * least
    assert f"in {standard.solved['step']} steps" in standard.text
    late = [mse(X, y, w) for w in path(visits["mini-batches"].answered)[51:]]
    assert visits["mini-batches"].answer == 1 and 1e-5 * least < np.ptp(late) < 100 * y.var()


def test_on_a_perfect_fit_the_lesson_says_that_mini_batches_come_to_rest():
    x = np.arange(40.0)
    last = live.rehearse(ld.gradient_descent_demo(x, 1 + 2 * x))[-1]
    assert last.options[last.answer] == "Come to rest"
