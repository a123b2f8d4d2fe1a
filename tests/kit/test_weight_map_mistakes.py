"""An author's slip with `WeightMap` gets a message that names the mend."""

import pytest

from lindemo import kit

TABLE = kit.read({"x": [0, 1, 2], "y": [1, 3, 4]}, "y")


def test_a_model_with_no_sliders_is_refused():
    with pytest.raises(TypeError, match=r"kit\.Weights\(table\)"):
        kit.WeightMap(kit.Model(TABLE, [1, 2]))


@pytest.mark.parametrize("pair", [(0, 2), (1, 1), (0,), 1, ("w0", "w1"), (0, 0.5), (-1, 0)])
def test_a_pair_must_be_two_of_the_weights(pair):
    with pytest.raises(ValueError, match="two different weights, from 0 to 1"):
        kit.WeightMap(kit.Weights(TABLE), pair)
