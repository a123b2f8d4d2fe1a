"""What holds for all demos."""

import json
import re

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

import lindemo as ld
from tests.awkward import TABLES
from tests.catalog import DEMOS, build

pytestmark = pytest.mark.parametrize("name", DEMOS)


def table(n=40):
    rng = np.random.default_rng(3)
    a, b = rng.normal(5, 2, n), rng.normal(-1, 1, n)
    return pd.DataFrame({"a": a, "b": b, "y": 3 * a - 2 * b + rng.normal(size=n)})


def test_the_default_is_small_repeatable_and_runs_in_the_browser(name):
    demo = DEMOS[name]()
    assert len(json.dumps(demo.get_state(), allow_nan=False)) < 500_000
    assert demo.explain() == "Every control runs in the browser."
    assert repr(demo) == repr(DEMOS[name]()) and len(repr(demo)) < 1200
    assert type(demo.figure) is go.Figure and demo.figure.data


def test_an_untidy_table_gives_the_picture_of_the_clean_one(name):
    clean = table()
    untidy = pd.concat([clean[:7], clean[:2] * np.nan, clean[7:]], ignore_index=True)
    untidy = untidy.astype({"a": "Float64"}).assign(unused="secret")
    before = untidy.copy()
    expected, demo = (build(name, data, "y", ["a", "b"]) for data in (clean, untidy))
    for ours, theirs in zip(demo.figure.data, expected.figure.data, strict=True):
        np.testing.assert_equal([ours.x, ours.y], [theirs.x, theirs.y])
    assert "2 rows" in repr(demo)
    assert "secret" not in json.dumps(demo.snapshot())
    pd.testing.assert_frame_equal(untidy, before)


AWKWARD = {
    "tiny": lambda t: t * 1e-9,
    "huge": lambda t: t * 1e9,
    "timestamps": lambda t: t.assign(a=1.7e9 + 3600 * t["a"], b=t["b"] * 1e-6),
    "constant y": lambda t: t.assign(y=4.0),
    "constant feature": lambda t: t.assign(a=2.0),
    "dependent": lambda t: t.assign(b=2 * t["a"]),
    "perfect": lambda t: t.assign(y=1 + 2 * t["a"]),
    "one row": lambda t: t[:1],
}


@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_data_gives_a_display_with_no_nan_or_a_message_of_ours(name, case):
    try:
        demo = build(name, AWKWARD[case](table()), "y", ["a", "b"])
    except ValueError as error:
        assert case in ("constant y", "constant feature", "dependent", "one row")
        assert re.search(r"\b(rows?|a|b|y)\b", str(error)) and "slider" not in str(error)
        return
    assert not re.search(r"\bnan\b|∞|[:=] –", repr(demo))
    layout = demo.figure.layout.to_plotly_json()
    axes = [
        a for group in (layout, layout.get("scene", {})) for k, a in group.items() if "axis" in k
    ]
    assert all(
        np.isfinite(a["range"]).all() and np.ptp(a["range"]) > 0 for a in axes if "range" in a
    )


def test_theta_notation_reaches_every_label(name):
    ld.set_notation("theta")
    try:
        text = json.dumps({**DEMOS[name]().get_state()["_spec"], "nodes": []}, ensure_ascii=False)
    finally:
        ld.set_notation("w")
    assert not re.findall(r"w[₀-₉*]|Xw\b|\bw = |\bh = ", text)


@pytest.mark.parametrize("case", TABLES)
def test_an_awkward_table_opens_with_no_x_and_loses_no_rows_to_unused_columns(name, case):
    data, y, x = TABLES[case]()
    demo = DEMOS[name](data, y, None if name.endswith("_demo") else x[:2])
    assert demo.explain() == "Every control runs in the browser." or name == "evaluate_model"
    assert len(json.dumps(demo.get_state(), allow_nan=False)) < 500_000
    assert not re.search(r"\bnan\b|[:=] –", repr(demo))
    dropped = re.search(r"([\d,]+) rows? [^.]*missing", repr(demo))
    assert not dropped or int(dropped[1].replace(",", "")) <= 3


def test_the_plain_view_is_calm_and_takes_a_title(name):
    demo = DEMOS[name]()
    large = [part for part in demo._plan.parts if part["kind"] == "readout" and not part["small"]]
    meters = [part for part in demo._plan.parts if part["kind"] == "meter"]
    assert len(large) - sum(len(meter["readouts"]) for meter in meters) <= 3
    if name.endswith("_demo"):
        assert repr(getattr(ld, name)(title="Week <3>")).startswith("Week <3>\n")
