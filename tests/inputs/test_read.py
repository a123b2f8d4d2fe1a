import io
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest

from lindemo.inputs import read_problem, read_raw
from lindemo.inputs.clean import read_clean

X, Y = [[2, 0], [3, 1], [5, 1], [7, 0]], [1.5, 2.5, 4.0, 9.0]
COLUMNS = {"a": [2, 3, 5, 7], "b": [0, 1, 1, 0], "y": Y}
TABLE = pd.DataFrame(COLUMNS)


@pytest.mark.parametrize(
    "arguments",
    [
        (TABLE, "y"),
        (TABLE, ["y"], ("a", "b")),
        (TABLE, TABLE["y"], TABLE.columns[:2]),
        (TABLE[["a", "b"]], TABLE[["y"]]),
        (TABLE.convert_dtypes(), "y"),
        (TABLE.astype({"b": bool}), "y"),
        (TABLE.astype(object), "y"),
        (TABLE.astype(str), "y"),
        (TABLE.assign(a=["2", " 3 ", "5.0", "７"], b=["False", "TRUE", "true", "False"]), "y"),
        (TABLE.assign(a=[Decimal(v) for v in "2357"], b=["no", " yes", "yes\u200b", "no"]), "y"),
        (TABLE.assign(b=["cafe", "caf\u00e9", "cafe\u0301", "cafe"]), "y"),
        (TABLE.set_axis([" a", "<b>é</b>", "y "], axis=1), "y", ["a", "<b>é</b>"]),
        (TABLE.set_axis([10, 20.5, 0], axis=1), 0),
        (TABLE.set_axis(pd.MultiIndex.from_arrays([list("ppq"), list("aby")]), axis=1), ("q", "y")),
        (TABLE.set_axis([9, 9, 3, 3]), "y"),
        (pd.read_csv(io.StringIO(TABLE.to_csv().replace("\n", ",\n") + ",,,,\n")), "y"),
        (pl.DataFrame(COLUMNS), "y"),
        (pl.DataFrame(COLUMNS).drop("y"), pl.Series(Y)),
        (COLUMNS, "y"),
        (TABLE.to_dict("records"), "y"),
        (TABLE.to_records(index=False), "y"),
        (TABLE.to_numpy(), 2),
        (X, Y),
        (np.array(X, dtype=float), np.array(Y)[:, None]),
        (np.array(X, dtype=np.float32), tuple(Y)),
        (np.ma.masked_equal([*X, [-1, 1]], -1), [*Y, 0]),
        (np.array([*X, [np.nan, 1]]), np.array([*Y, 0])),
        (np.c_[X, np.ones(4)], np.array(Y)),
    ],
)
def test_every_form_gives_the_same_problem(arguments):
    problem = read_problem(*arguments)
    assert (problem.features.tolist(), problem.y.tolist()) == (X, Y)
    assert problem.design.tolist() == [[1, *row] for row in X]


def test_rows_are_dropped_only_for_columns_in_use():
    table = pd.DataFrame(
        {
            "a": pd.array([1, None, 3, 4, 5], dtype="Int64"),
            "day": ["Wed", "Fri", " ", "Tue", "Mon"],
            "unused": None,
            "y": [1, 2, 3, 4, np.nan],
        },
        index=list("vwxyz"),
    )
    problem = read_problem(table, "y", ["a", "day"])
    assert (problem.n, problem.n_dropped, problem.rows.tolist()) == (2, 3, [0, 3])
    assert problem.notes == (
        "3 rows are left out for missing values in 'a', 'day', 'y'.",
        "The baseline of 'day' is 'Tue'.",
    )
    pd.testing.assert_frame_equal(problem.raw, table.loc[["v", "y"], ["a", "day"]])


@pytest.mark.parametrize(
    "table",
    [
        {"s": pd.Categorical(["M", "S", "L", None], ["XS", "S", "M", "L"], True), "y": Y},
        pl.DataFrame({"s": pl.Series(["M", "S", "L", None], dtype=pl.Enum(list("SML"))), "y": Y}),
    ],
)
def test_the_first_declared_level_in_use_is_the_baseline(table):
    problem = read_problem(table, "y")
    assert problem.features.tolist() == [[1, 0], [0, 0], [0, 1]]
    assert problem.names == ("s=M", "s=L")
    assert (problem.encoding.groups, problem.encoding.baselines) == ({"s": (0, 1)}, {"s": "S"})


def test_text_with_one_level_adds_no_feature():
    problem = read_problem(TABLE.assign(city="Oslo"), "y")
    assert problem.encoding.groups == {"a": (0,), "b": (1,), "city": ()}
    assert "only value" in problem.notes[0]


@pytest.mark.parametrize(
    "levels",
    [
        ["1st", "2nd"],
        ["18-25", "26-35"],
        ["A+", "A-"],
        ["Q1", "Q2"],
        ["May", "June"],
        ["1. Rented", "2. Owned"],
        ["1) No", "2) Yes"],
        ["1 - Poor", "5 - Good"],
        ["0=no", "1=yes"],
        ["1 Low", "2 High"],
        ["1_low", "2_high"],
        ["1. <=Good", "2. >=Very Good"],
    ],
)
def test_levels_with_digits_or_signs_are_still_categories(levels):
    assert len(read_problem({"level": levels * 2}, Y).encoding.baselines) == 1


def test_a_y_made_from_a_feature_and_noise_is_no_leak():
    problem = read_problem(TABLE[["a", "b"]], TABLE["a"] + np.array([0, 3, -2, 1]))
    assert problem.names == ("a", "b")


@pytest.mark.parametrize("make", [np.array, pd.DataFrame])
def test_no_memory_is_shared_with_the_caller(make):
    data, y = make(np.array(X, dtype=float)), np.array(Y)
    problem = read_problem(data, y)
    assert np.asarray(data).tolist() == X
    getattr(data, "iloc", data)[:, :] = y[:] = 0.0
    assert problem.features.tolist() == problem.raw.to_numpy().tolist() == X
    assert problem.y.tolist() == Y


def test_the_short_cut_for_clean_tables_changes_nothing(monkeypatch):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(9, 2)), rng.permutation(9), ["a", "out"]).assign(
        ns=1_700_000_000_000_000_001 + np.arange(9),
        small=np.arange(9, dtype=np.uint8),
        single=np.float32(0.1) * np.arange(9, dtype=np.float32),
        flag=np.arange(9) > 3,
    )
    X, y = table.drop(columns="out"), table["out"]
    calls = [(table, "out"), (table, "out", ["flag", "ns"]), (X, y), (X, y.to_numpy(), "a")]
    numbered = table.set_axis(range(6), axis=1)
    calls += [(table.convert_dtypes(), "out"), (numbered, 1), (numbered, numbered[1], [3, 0])]
    gappy = table.assign(a=table.a.mask(table.small == 2), out=y.mask(table.small > 6))
    calls += [(gappy, "out"), (gappy, "out", ["ns", "flag"]), (gappy, "single", ["a"])]
    quick = [read_clean(*[*call, None][:3], True) for call in calls]
    monkeypatch.setattr("lindemo.inputs.read.read_clean", lambda *_: None)
    for call, found in zip(calls, quick, strict=True):
        slow = read_problem(*call)
        assert (found.encoding, found.y_name) == (slow.encoding, slow.y_name)
        assert (found.notes, found.n_dropped) == (slow.notes, slow.n_dropped)
        assert np.array_equal(found.rows, slow.rows)
        assert np.array_equal(found.design, slow.design) and np.array_equal(found.y, slow.y)
        pd.testing.assert_frame_equal(found.raw, slow.raw, check_exact=True)


def test_raw_columns_are_left_for_the_model_to_read():
    table = pd.DataFrame(
        {"when": pd.date_range("2025", periods=4), "price": ["$1", "$2", "", "$4"], "one": 1}
    )
    problem = read_raw(table, Y)
    pd.testing.assert_frame_equal(problem.raw, table.drop(2))
    assert (problem.y.tolist(), problem.n_dropped) == ([1.5, 2.5, 9.0], 1)


@pytest.mark.parametrize("y", ["out", "out ~ a", "I(out) ~ a"])
@pytest.mark.parametrize(
    ("no", "yes", "meaning"),
    [
        (False, True, ""),
        (0, 1, ""),
        (1, 2, " = 2"),
        ("No", "Yes", " = Yes"),
        ("no", "Ill", " = Ill"),
    ],
)
def test_a_yes_or_no_becomes_0_and_1(y, no, yes, meaning):
    table = {"a": [2, 3, 5, 7], "out": [yes, no, None, yes]}
    problem = read_problem(table, y, yes_no=True)
    assert (problem.y.tolist(), problem.y_name) == ([1, 0, 1], y.split()[0] + meaning)


def test_more_than_two_values_are_no_yes_or_no():
    assert read_problem(TABLE, "y", yes_no=True).y.tolist() == Y
    with pytest.raises(ValueError, match="must hold two values"):
        read_problem(X, list("abca"), yes_no=True)
