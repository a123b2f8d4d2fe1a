import hashlib

import numpy as np
import pandas as pd
import pytest

from lindemo.homework import check_hand_tuned, student_data


def test_the_tables_never_change():
    """Grades depend on these. If this fails, mend the code, not the test."""
    tables = [student_data(who, "hw1") for who in ("example", "Zoë", 20250001)]
    assert tables[0].iloc[0].to_dict() == {"size": 60.0, "distance": 3.0, "rent": 996.0}
    stored = b"".join(table.to_numpy().astype("<f8").tobytes() for table in tables)
    assert hashlib.sha256(stored).hexdigest()[:32] == "68c00e81f4c93a8cbc6bf7de950a68d6"


def test_nor_do_the_tables_of_the_first_release():
    tables = (student_data(i, f"hw{i % 3 + 1}").to_numpy().astype("<f8") for i in range(20))
    digest = hashlib.sha256(b"".join(table.tobytes() for table in tables)).hexdigest()
    assert digest[:32] == "c126931224a7956849446ca94baa5ea6"


def test_nor_do_the_draws_from_an_instructors_table():
    drawn = student_data("example", "hw5", data={"x": range(244)}, rows=8)
    assert drawn["x"].tolist() == [51, 60, 81, 130, 163, 168, 174, 229]
    assert student_data("Zoë", 1, data={"x": range(10)})["x"].tolist() == [0, 1, 2, 3, 4, 5, 8, 9]
    more = student_data("example", "hw1", rows=200)
    assert more.iloc[-1].tolist() == [51, 11, 667]
    assert more.head(80).equals(student_data("example", "hw1"))


def test_a_draw_is_a_fair_copy_of_the_tables_own_rows():
    table = pd.DataFrame({"x": range(20), "kind": pd.Categorical([*"ab"] * 10)}, index=[7] * 20)
    draws = [student_data(student, "hw", table, rows=5) for student in range(400)]
    assert draws[0].equals(table[table["x"].isin(draws[0]["x"])])
    assert np.ptp(np.bincount(pd.concat(draws)["x"])) < 50
    draws[0].iloc[0, 0] = -1
    assert table["x"].min() == 0


@pytest.mark.parametrize("rows", [0, 4, 1.5, True, "2"])
def test_rows_that_cannot_be_drawn_are_refused(rows):
    with pytest.raises(ValueError, match="rows must be a whole number from 1 to 3"):
        student_data("a", "hw", {"x": [1, 2, 3]}, rows)


def test_only_case_spaces_and_the_storage_of_accents_are_ignored():
    table = student_data("zoë", "hw1")
    assert table.equals(student_data(" ZOE\u0308\n", "HW1"))
    assert student_data(123, 1).equals(student_data("123", "1"))
    for other in ("zoe", "hw1"), ("zoë", "hw2"), ("zoëh", "w1"):
        assert not table.equals(student_data(*other))


@pytest.mark.parametrize("student_id", ["", "  ", None, ..., 1.5])
def test_a_missing_id_is_refused(student_id):
    with pytest.raises(ValueError, match="student_id must be"):
        student_data(student_id, "hw1")


def test_tables_are_alike_in_difficulty_but_answers_cannot_be_copied():
    def fit(X, y):
        w = np.linalg.lstsq(X, y)[0]
        return w, np.mean((y - X @ w) ** 2)

    copied, neighbour = 0, None
    for student in range(300):
        table = student_data(student, "hw1")
        X, y = np.c_[np.ones(80), table[["size", "distance"]]], table["rent"].to_numpy()
        w, best = fit(X, y)
        assert 0.8 < 1 - best / y.var() < 0.95
        assert y.min() > 0
        # Every weight matters, even if the others are tuned again without it.
        assert all(fit(np.delete(X, j, axis=1), y)[1] > 1.1 * best for j in range(3))
        try:
            check_hand_tuned(neighbour, table, "rent")
            copied += 1
        except AssertionError:
            neighbour = w
    assert copied <= 3
