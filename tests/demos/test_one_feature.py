import numpy as np
import pytest

from lindemo.demos.shared.one_feature import read_one_feature

TABLE = {"gappy": [3, None, 1, 3], "kind": list("abcc"), "good": [4, 3, 2, 1], "y": [1, 2, 3, 5]}


def test_the_default_is_the_best_column_with_all_of_its_rows():
    problem = read_one_feature(TABLE, "y", None)
    assert (problem.names, problem.n) == (("good",), 4)
    assert "Using good" in problem.notes[-1]


def test_an_arrays_column_keeps_its_name():
    X = np.random.default_rng(0).normal(size=(20, 3))
    assert read_one_feature(X, 2 * X[:, 1], None).names == ("x2",)


@pytest.mark.parametrize("x", [["gappy", "good"], "kind", []])
def test_naming_anything_but_one_feature_is_refused(x):
    with pytest.raises(ValueError, match=r"draws one feature.*Name one column of numbers"):
        read_one_feature(TABLE, "y", x)
