import numpy as np
import pandas as pd
import pytest

from lindemo.datasets import load_dataset
from lindemo.inputs import read_problem
from tests.awkward import TABLES

RNG = np.random.default_rng(0)
A, B, C = RNG.normal(size=(3, 30))
TABLE = pd.DataFrame({"weak": B, "strong": A, "none": C, "y": 3 * A + 2 * B})


@pytest.mark.parametrize("features", [1, 2, range(2, 13), "usable"])
@pytest.mark.parametrize("name", TABLES)
def test_an_awkward_table_opens_as_if_the_chosen_columns_had_been_named(name, features):
    data, y, x = TABLES[name]()
    problem = read_problem(data, y, features=features)
    assert set(problem.raw) <= set(x) and problem.n > 0.9 * len(data)
    assert len(problem.names) == features or isinstance(features, range) or list(problem.raw) == x
    named = read_problem(data, y, list(problem.raw))
    assert np.array_equal(problem.features, named.features) and np.array_equal(problem.y, named.y)


@pytest.mark.parametrize(
    ("column", "values", "fault"),
    [
        ("notes", ["damp", "sold"] * 2 + [None] * 26, "is mostly empty"),
        ("offer", TABLE["y"].where(TABLE.index < 5), "is mostly empty"),
        ("who", [f"person {i}" for i in range(30)], "looks like a name or an ID"),
        ("PassengerId", TABLE["y"].rank(), "looks like a name or an ID"),
        ("when", pd.date_range("2024", periods=30), "holds dates"),
        ("tags", [["a"]] * 30, "holds lists"),
        ("ratio", [np.inf, *A[1:]], "is infinite"),
        ("cost", ["$1", "$2"] * 15, "looks like numbers"),
        ("year", 2024, "never varies"),
    ],
)
def test_an_unusable_column_costs_nothing_but_a_note(column, values, fault):
    table = TABLE.assign(**{column: values})
    assert read_problem(table, "y", features=1).names == ("strong",)
    problem = read_problem(table, "y", features="usable")
    assert (problem.names, problem.n) == (("weak", "strong", "none"), 30)
    assert problem.notes[0].startswith(f"Column {column!r} is left out: it {fault}")


def test_columns_are_chosen_on_their_own_rows_and_keep_their_order():
    table = TABLE.assign(none=TABLE["none"].where(TABLE.index > 12))
    problem = read_problem(table, "y", features=2)
    assert (problem.names, problem.n) == (("weak", "strong"), 30)
    assert problem.notes[0].startswith("Using weak and strong")


def test_a_second_copy_of_a_column_is_not_the_second_choice():
    table = TABLE.assign(fahrenheit=32 + 1.8 * A)
    assert read_problem(table, "y", features=2).names == ("weak", "strong")


def test_gaps_in_several_columns_do_not_add_up_to_most_rows():
    gappy = TABLE.assign(weak=np.where(TABLE.index < 12, np.nan, B))
    gappy["none"] = np.where(TABLE.index > 17, np.nan, C)
    problem = read_problem(gappy, "y", features="usable")
    assert (problem.names, problem.n) == (("weak", "strong"), 18)


def test_a_poor_column_is_taken_or_explained_when_there_is_no_other():
    assert read_problem(TABLE.assign(a=TABLE["strong"][:9])[["a", "y"]], "y", features=1).n == 9
    with pytest.raises(ValueError, match="Column 'cost' looks like numbers"):
        read_problem({"cost": ["$1", "$2"], "y": [1, 2]}, "y", features=1)
    with pytest.raises(ValueError, match="two features, but the table makes 1"):
        read_problem(TABLE[["weak", "y"]], "y", features=2)


def test_without_features_no_column_is_passed_over():
    with pytest.raises(ValueError, match="'date' holds dates"):
        read_problem(load_dataset("commute"), "minutes")
    assert read_problem(TABLE.assign(offer=TABLE["none"][:9]), "y").n == 9


def test_an_arrays_column_keeps_its_name():
    problem = read_problem(np.c_[B, A, C], TABLE["y"].to_numpy(), features=1)
    assert list(problem.variables) == ["x2"] and problem.groups is None
    assert problem.features_at({"x2": np.array([5.0])}).tolist() == [[5]]


@pytest.mark.parametrize("x", [["size", "total_bill"], "day", []])
def test_naming_another_number_of_features_is_refused(x):
    with pytest.raises(ValueError, match=r"draws one feature.*Name one column of numbers"):
        read_problem(load_dataset("tips"), "tip", x, features=1)
