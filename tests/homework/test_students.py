import hashlib

import numpy as np
import pytest

from lindemo.homework import check_hand_tuned, student_data


def test_the_tables_never_change():
    """Grades depend on these. If this fails, mend the code, not the test."""
    tables = [student_data(who, "hw1") for who in ("example", "Zoë", 20250001)]
    assert tables[0].iloc[0].to_dict() == {"size": 60.0, "distance": 3.0, "rent": 996.0}
    stored = b"".join(table.to_numpy().astype("<f8").tobytes() for table in tables)
    assert hashlib.sha256(stored).hexdigest()[:32] == "68c00e81f4c93a8cbc6bf7de950a68d6"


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
