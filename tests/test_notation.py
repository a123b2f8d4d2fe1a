import pytest

from lindemo.fit import fit_ols
from lindemo.notation import current, set_notation


def test_theta_reaches_the_summary():
    set_notation("theta")
    try:
        assert current().h == "Ŷ"
        assert "θ₁  x1" in repr(fit_ols([1, 2, 3], [2, 4, 7]))
    finally:
        set_notation("w")


def test_an_unknown_notation_changes_nothing():
    with pytest.raises(ValueError, match='set_notation\\("theta"\\)'):
        set_notation("beta")
    assert current().w == "w"
