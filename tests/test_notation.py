import pytest

from lindemo.fit import fit_ols
from lindemo.notation import current, set_notation


@pytest.mark.parametrize(("name", "w", "h"), [("theta", "θ", "Ŷ"), ("beta", "β", "ŷ")])
def test_the_notation_reaches_the_summary(name, w, h):
    set_notation(name)
    try:
        assert current().h == h
        assert f"{w}₁  x1" in repr(fit_ols([1, 2, 3], [2, 4, 7]))
    finally:
        set_notation("w")


def test_an_unknown_notation_changes_nothing():
    with pytest.raises(ValueError, match='set_notation\\("theta"\\)'):
        set_notation("gamma")
    assert current().w == "w"
