import numpy as np
import pytest

import lindemo as ld

AGES, PRESSURES = np.linspace(20, 70, 50), np.linspace(110, 150, 50)


@pytest.mark.parametrize("demo", [ld.tune_demo, ld.diagnostics_demo, ld.overfitting_demo])
@pytest.mark.parametrize(("code", "shown"), [(-999, "−999"), (9_999_999, "9999999")])
def test_a_code_for_a_missing_value_is_pointed_out(demo, code, shown):
    table = {"age": np.where(np.arange(50) < 3, code, AGES), "bp": PRESSURES}
    assert f"age is {shown} in 3 rows, far from the rest" in repr(demo(table, "bp", "age"))
    assert f"age is {shown} in 3 rows, far from the rest" in repr(demo(table, "age", "bp"))


@pytest.mark.parametrize("ages", [[*AGES[1:], 99], [*AGES[1:], 1000], [99] * 25 + [5] * 25])
def test_an_ordinary_number_is_not(ages):
    assert "far from the rest" not in repr(ld.tune_demo({"age": ages, "bp": PRESSURES}, "bp"))
