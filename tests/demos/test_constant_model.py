import base64
import json
import re

import numpy as np
import pytest
from sklearn.dummy import DummyRegressor
from sklearn.metrics import mean_absolute_error, mean_squared_error

import lindemo as ld
from tests.awkward import TABLES

BILLS = ld.load_dataset("tips")["total_bill"].to_numpy()


@pytest.mark.parametrize("h", [-500, 3.07, 17.8, 31.234, 900])
def test_losses_match_scikit_learn_inside_and_outside_the_range(h):
    demo = ld.constant_model_demo()
    demo.w0 = h
    assert demo.mse == pytest.approx(mean_squared_error(BILLS, np.full(244, h)))
    assert demo.mae == pytest.approx(mean_absolute_error(BILLS, np.full(244, h)))


@pytest.mark.parametrize(("loss", "strategy"), [("squared", "mean"), ("absolute", "median")])
def test_the_loss_decides_where_the_minimum_is(loss, strategy):
    demo = ld.constant_model_demo()
    demo.loss = loss
    assert "✓" not in repr(demo)
    demo.reveal()
    best = DummyRegressor(strategy=strategy).fit(BILLS[:, None], BILLS).constant_.item()
    assert demo.w0 == pytest.approx(best)
    assert strategy in repr(demo).split("✓")[1].splitlines()[0]
    curve = max((t for t in demo.figure.data if t.xaxis == "x2"), key=lambda t: len(t.x))
    assert np.interp(best, curve.x, curve.y) == pytest.approx(min(curve.y))


def test_all_between_the_middle_two_values_is_a_median():
    demo = ld.constant_model_demo([1, 2, 8, 30])
    demo.set(loss="absolute", w0=7)
    assert "✓" in repr(demo)
    demo.w0 = 9
    assert "✓" not in repr(demo)


def test_a_large_table_has_an_mae_that_is_good_to_the_digits_shown():
    y = np.random.default_rng(0).lognormal(size=50_000)
    demo = ld.constant_model_demo(y)
    for h in (0.3, 1.7, 9.0):
        demo.w0 = h
        assert demo.mse == pytest.approx(np.mean((y - h) ** 2))
        assert demo.mae == pytest.approx(np.mean(abs(y - h)), rel=1e-5)


def test_gaps_count_only_in_the_columns_that_are_named():
    table = {"a": [1, None, 3], "y": [1, 2, 9]}
    assert ld.constant_model_demo(table, "y").mean == 4
    assert ld.constant_model_demo(table, "y", "a").mean == 5


def test_a_giant_earns_no_false_tick_and_the_median_can_be_reached():
    data, y, _ = TABLES["one giant"]()
    demo = ld.constant_model_demo(data, y)
    demo.set(loss="absolute", w0=0)
    assert "✓" not in repr(demo)
    demo.w0 = ld.live.evaluate(demo.controls["w0"].detent, loss="absolute")
    assert demo.w0 == data[y].median() and "✓ A median" in repr(demo)


def test_a_page_holds_only_the_rows_that_it_draws():
    salaries = np.random.default_rng(0).lognormal(11, 0.4, 9000)
    page = json.dumps(ld.constant_model_demo(salaries).snapshot())
    held = b"".join(map(base64.b64decode, re.findall(r'"data": "([^"]+)"', page)))
    assert sum(salary.tobytes() in held for salary in salaries) == 2000


def test_without_reveal_nothing_gives_the_answer_away():
    demo = ld.constant_model_demo(reveal=False)
    assert "19.79" not in repr(demo) and "17.8" not in repr(demo) and not demo.steps
    assert [trace.name for trace in demo.figure.data] == [
        "misses",
        "data, in order",
        "your prediction",
    ]


@pytest.mark.parametrize("case", TABLES)
def test_the_lesson_says_which_way_absolute_loss_moves_the_best_number(case):
    data, y, _ = TABLES[case]()
    values, visit = data[y].dropna(), ld.live.rehearse(ld.constant_model_demo(data, y))[3]
    more = [(values < values.mean()).mean() > 0.5, (values > values.mean()).mean() > 0.5]
    assert visit.options[visit.answer] == (
        "Smaller" if more[0] else "Larger" if more[1] else "The same"
    )
