"""The recorder gives what numpy or pandas would, or refuses with a mend that works."""

import re

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

from lindemo import live

RNG = np.random.default_rng(2)
V, M = RNG.normal(size=4), RNG.normal(size=(4, 4))
S = pd.Series(V, index=[3, 1, 0, 2])
DATA = dict(
    np=np,
    V=V,
    M=M,
    S=S,
    SORTED=S.sort_index(),
    GAPS=S.where(S.index != 1),
    COUNTS=pd.Series([2, None, 0, 1], index=S.index, dtype="Int64"),
    FRAME=pd.DataFrame(M, index=S.index, columns=S.index),
    WIDE=pd.DataFrame(M).where(M > -1),
)
STARTS = ["a * V", "a * M", "a * S", "GAPS * a", "a + SORTED", "a * FRAME", "WIDE - a", "a * 2"]
STARTS += ["a * COUNTS"]
OTHERS = ["p", "q", "r", "V", "M", "S", "SORTED", "GAPS", "FRAME", "WIDE", "COUNTS"]
METHODS = ["sum", "mean", "std", "var", "max", "min", "argmax", "cumsum", "prod", "any", "round"]
STATEMENTS = [
    *("x = y", "x = y.copy()", "x = y.T", "x = +y", "x = y.ravel()", "x = y.flatten()"),
    *("x = y[1:]", "x = y[::-1]", "x = y[0]", "x = y[[2, 0]]", "x = y[np.argmax(a * V)]"),
    *("x = y[V > 0]", "x = y[M > 0]", "x = y[S > 0]", "x = y[SORTED > 0]", "x = y[WIDE > 0]"),
    *("x += z", "x *= 2", "x -= a", "np.maximum(x, 0, out=x)", "x = np.add(y, 1, out=x)"),
    *("x = y + z", "x = z * y", "x = y @ z", "x = np.dot(y, z)", "x = np.exp(-abs(y))"),
    *("x = np.where(y > 0.1, y, z)", "x = ((y > 0.1) & (z < 0.3)) * 1.0", "x = y.clip(0, 1)"),
    *("x = np.sort(y)", "x = np.median(y)", "x = np.diff(y)", "x = np.average(y)", "x = sum(y)"),
    *("x = y.abs()", "x = y.pow(2)", "x = y.fillna(a)", "x = y.count()", "x = y.median()"),
    *("x = y.quantile(a)", "x = y.isna() * 1.0", "x = (y > a).mean()", "x = np.nanmedian(y)"),
    *("x = np.mean(y, where=z > 0)", "x = np.std(y, where=z > 0)", "x = y.astype(float)"),
    *(f"x = y.{name}() * 1.0" for name in METHODS),
    *(f"x = np.{name}(y) * 1.0" for name in METHODS),
]


def random_program(rng):
    lines = [f"{name} = {rng.choice(STARTS)}" for name in "pq"] + ["r = p"]
    for statement in rng.choice(STATEMENTS, 3):
        names = dict(zip("xy", rng.choice(list("pqr"), 2), strict=True), z=rng.choice(OTHERS))
        lines.append(re.sub(r"\b[xyz]\b", lambda found, names=names: names[found[0]], statement))
    return "\n".join(lines)


def run(program, a):
    names = {**DATA, "a": a}
    exec(program, names)
    return [names[name] for name in "pqr"]


@pytest.mark.filterwarnings("ignore")
def test_random_programs_give_the_plain_result_or_are_refused():
    rng, agreed, refused = np.random.default_rng(3), 0, 0
    for _ in range(2000):
        program = random_program(rng)
        try:
            expected = [np.asarray(each, dtype=float) for each in run(program, np.float64(0.7))]
        except Exception:  # numpy or pandas rejects this program.
            continue
        try:
            recorded = run(program, live.Slider("a", -1, 1, value=0.7))
            found = [live.evaluate(each) for each in recorded]
        except live.NotRecordable:
            refused += 1
            continue
        for got, want in zip(found, expected, strict=True):
            np.testing.assert_allclose(got, want, 1e-9, 1e-12, err_msg=program, strict=True)
        agreed += 1
    assert agreed > 300 and refused > 100


@pytest.mark.parametrize(
    "code",
    ["(a * GAPS).std()", "np.std(a * GAPS)", "(a * S)[0]", "(a * S - S)[S > 0]", "(a * S) @ S"],
)
def test_a_series_keeps_its_meaning(code):
    found = live.evaluate(eval(code, {**DATA, "a": live.Slider("a", 0, 9)}), a=3)
    np.testing.assert_allclose(found, eval(code, {**DATA, "a": 3.0}))


@pytest.mark.parametrize(
    ("code", "mend"),
    [
        ("go.Scatter(y=a * V)", "live.moving"),
        ("np.array([a, a])", "live.array"),
        ("M[:, :2] @ np.array([a, a])", "live.array"),
        ("FRAME @ (a * V)", r"live.array\(frame\)"),
        ("V[np.argmax(a * V)]", r"live.array\(table\)"),
        ("f'a is {a}'", "tuple of pieces"),
        ("f'{a:.2f}'", "tuple of pieces"),
        ("str(a)", "tuple of pieces"),
        ("(a * FRAME).mean()", "to_numpy"),
        ("(a * S).rank()", "to_numpy"),
        ("a * S + SORTED", "another order"),
        ("np.prod(a * V, where=V > 0)", "np.prod with `where=`"),
        ("(COUNTS > a).mean()", r"pd.NA.*dropna"),
        ("(a * COUNTS).copy()[1:] > 0", "pd.NA"),
        ("np.cumsum(a * COUNTS)", "to_numpy"),
        ("V[V > a].mean()", "np.nanmean"),
        ("V[:a]", r"np.arange\(len\(x\)\) < k"),
        ("float(a)", "np.exp"),
        ("np.where(V > a, 'red', 'blue')", "marker_colorscale"),
        ("np.linalg.pinv(a * M)", "lstsq"),
        ("{a: 1}", "pairs"),
        ("np.add(a, 1, dtype=int)", "np.add with `dtype=`"),
        ("np.where(a * V > 0)", "np.where with 1 unnamed argument"),
        ("np.polyfit(V, a * V, 1, full=True)", "`full=`"),
        ("(a * M).reshape(-1, order='F')", "`order=`"),
        ("np.linalg.norm(a * M, 2)", "norm"),
        ("np.emath.sqrt(a)", "sqrt"),
        ("(a * V)[a * V > 0]", "np.where"),
        ("live.tabulate(abs, a)", "live.Choice"),
        ("live.evaluate(a * 2, typo=1)", "'typo'. It depends on a"),
    ],
)
def test_a_refusal_names_the_mend(code, mend):
    with pytest.raises(TypeError, match=mend):
        eval(code, {**DATA, "go": go, "live": live, "a": live.Slider("a", 0, 1)})


def test_a_change_in_place_is_followed_unless_another_name_would_see_it():
    a = live.Slider("a", 0, 4, value=2)
    w = a * np.ones((3, 1))
    first, head, row, copied = w, w[:1], w[a], w[[0]]
    w -= 1
    assert live.evaluate(w + copied).tolist() == [[3], [3], [3]]
    for stale in (first, head, row):
        with pytest.raises(live.NotRecordable, match="in place"):
            live.evaluate(stale)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("a", [-9.0, 0.0, 0.4, 9.0])
@pytest.mark.parametrize(
    "code",
    [
        "np.mean(V, where=V > a)",
        "np.var(M * a, 1, ddof=1, where=V > a)",
        "np.sum(M, 0, keepdims=True, where=M > a)",
        "np.nanmedian(np.where(M > a, M, np.nan), axis=0)",
        "np.nanpercentile(np.where(M > a, M, np.nan), [0, 30, 100], axis=1)",
        "np.heaviside(a * GAPS.to_numpy(), 0.5)",
        "np.delete(a * M, [0, -1], axis=1)",
        "(GAPS - a).abs().median()",
        "(COUNTS.dropna() > a).mean()",
        "(COUNTS.astype(float) > a).mean()",
        "((a * COUNTS).fillna(0) > 0).mean()",
    ],
)
def test_summaries_of_some_rows_match_however_few_are_left(code, a):
    found = live.evaluate(eval(code, {**DATA, "a": live.Slider("a", -9, 9)}), a=a)
    np.testing.assert_allclose(found, eval(code, {**DATA, "a": a}), strict=True)


def explanation(function, *controls):
    total = np.sum(live.compute(function, *controls))
    return live.Demo("Test", readouts=[live.Readout("total", total)]).explain()


def test_computes_check_moves_each_control_by_itself():
    def fooled(a, b):
        return abs(a - b) if isinstance(a, float | np.ndarray) else a - b

    assert "other numbers" in explanation(fooled, live.Slider("a", 0, 1), live.Slider("b", 0, 1))
    assert "other numbers" in explanation(fooled, live.Points("a", [1, 2]), np.array([1, 2]))


def test_a_moving_mask_is_not_explained_as_a_position():
    assert "plain array" in explanation(lambda a: V[a < V].sum(), live.Slider("a", 0, 1))


def test_compute_records_live_array_and_changes_to_its_own_arguments():
    def centred(xs, a):
        xs -= xs.mean()
        return live.array([xs[0], a])

    assert "browser" in explanation(centred, live.Points("xs", [1, 2]), live.Slider("a", 0, 1))
