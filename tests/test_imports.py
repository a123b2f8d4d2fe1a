import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        (
            "ld.fit_ols(ld.load_dataset('synthetic'), 'Y')",
            ["plotly", "ipywidgets", "sklearn", "scipy", "formulaic"],
        ),
        ("ld.tune_demo()", ["sklearn", "scipy", "formulaic", "nbconvert"]),
    ],
)
def test_heavy_libraries_load_only_when_needed(code, unwanted):
    script = f"import sys, lindemo as ld; {code}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "lindemo.maths.ols" in loaded and not set(unwanted) & set(loaded)
