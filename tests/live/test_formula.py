"""Recorded formulas give what numpy gives when it runs the same code on plain numbers."""

import math

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from lindemo import live
from lindemo.live.evaluation import Evaluation
from lindemo.live.recorders.arithmetic import ARITHMETIC, LOGIC

RNG = np.random.default_rng(0)
V, M, CUBE = RNG.normal(size=4), RNG.normal(size=(3, 4)), RNG.normal(size=(2, 3, 4))
NAMES = dict(np=np, pd=pd, expit=expit, V=V, M=M, CUBE=CUBE)

CODE = [
    "a * M + V - 1 / (a * M[:, :1])",
    "(a * V) ** 2 + abs(a * V) ** 0.5 + 2.0**a + a**3 + +a + np.square(a)",
    "(a * M) @ V",
    "V @ (a * M).T",
    "(a * CUBE) @ M.T",
    "np.dot(a * V, V) + np.dot(a, 2) + (a * V).dot(V)",
    "np.outer(a * V, M[0, :2])",
    "(a * CUBE)[1, ::-2, 1:3]",
    "(a * CUBE)[..., None, -1].T.reshape(-1)",
    "(a * M)[[2, 0, -1]]",
    "(a * M)[:, V > 0]",
    "(a * V)[np.argmax(a * V)] + (a * M).argmin()",
    "np.take(a * M, (a * M).argmax(axis=1), axis=1)",
    "(a * CUBE).sum(1) + (a * CUBE).max(axis=-2) + (a * CUBE).min() + np.prod(a * M, axis=0)",
    "a * M - (a * M).mean(axis=1, keepdims=True) + (a * M).sum(keepdims=True)",
    "(a * M).var(0) + np.std(a * M, ddof=1) + np.median(a * V) + np.median(a * V[:3])",
    "np.linalg.norm(a * M) + np.linalg.norm(a * M, axis=1)",
    "np.cumsum(a * M, axis=0) + np.sort(a * M) + (a * M).cumsum()[-1]",
    "np.where(a * M > V, a, M) + np.clip(a * M, -0.2, 0.3) + (a * M).clip(0, None)",
    "((a * V > 0) & ~(V > 0.2) | (a > 1)) + (a * V > 0) * (V < 1)",
    "(a * V > 0).astype(float) + (a * V > 0)",
    "np.any(a * V > 0.5) * 2.0 + np.all(a * V > -1)",
    "np.stack([a * V, V], axis=1)",
    "np.concatenate([a * M, M], axis=-1)",
    "np.column_stack([np.ones(3), a * M])",
    "np.vstack([a * V, M]) + np.hstack([a, V[:3]]) + np.hstack([a * M[:1, :1], M[:1, :3]])",
    "np.flip(np.swapaxes(np.expand_dims(a * M, 0), 0, 1), 2).ravel()",
    "np.broadcast_to(a * V, (2, 4)) + np.squeeze((a * V)[None]) + np.zeros_like(a * V)",
    "np.polyval(a * V, V) + np.polyval(V, a)",
    "np.interp(a * M, [-1, 0, 0.5, 2], a * V)",
    "np.linspace(a, 3, 5)",
    "np.logaddexp(0, 900 * a * V) + expit(a * V) + np.degrees(a) + np.radians(a)",
    "sum(term * i for i, term in enumerate(a * V))",
    "pd.Series(V) * a",
    "np.round(a * M, 2) + np.round(900 * a * M, -1) + round(a) + a * M // 0.3",
    "(9 * a * V).astype(int)",
    "(a * M > 0).any(1) * 1.0 + (a * M > 0).all() + np.count_nonzero(a * M > 0, axis=1)",
    "np.linalg.norm(a * V, 1) + np.linalg.norm(a * M, np.inf, 0) + np.linalg.norm(a * V, 3)",
    "(a * V).clip(min=0) + (a * V).clip(max=0.1) + np.fmax(a, V) + np.isclose(a * V, 0.3 * V)",
    "(a * CUBE).sum((0, 2), keepdims=True) + (a * CUBE).std((2, 0), keepdims=True)",
    "(a * M).max(keepdims=True) + np.ptp(a * M) + np.median(a * M, axis=1, keepdims=True)",
    "(a * CUBE) @ CUBE.mT + (a * CUBE[:1]) @ CUBE.mT + (a * M) @ CUBE.mT",
    "V @ (a * CUBE).mT + (a * CUBE) @ V",
    "(a * CUBE[:, None]) @ CUBE.mT",
    "np.linalg.solve(M @ M.T + a * np.eye(3), V[:3])",
    "np.linalg.solve(CUBE @ CUBE.mT + a * np.eye(3), CUBE)",
    "np.linalg.solve(M @ M.T, a * CUBE) + np.linalg.inv(M @ M.T + a) @ M",
    "np.hstack(np.linalg.lstsq(M.T + a, V)[:3])",
    "np.linalg.lstsq(M + a, M[:, :2], rcond=None)[0]",
    "np.polyfit(V, np.exp(a * V), 2) + np.polyfit(V + a, V**3, 2, w=np.exp(a * V))",
    "np.polyfit(V, a * M.T, 1, w=V**2)",
    "np.cov(M + a * M**2) + np.corrcoef(M + a * M**2) + np.cov(a * V)",
    "np.cov(a * M.T, rowvar=False)",
    "np.corrcoef(V, np.exp(a * V)) + np.cov(a * V, M[0], ddof=0)",
    "np.percentile(a * CUBE, [0, 30, 100], axis=1) + np.quantile(V, abs(a) / 2)",
    "np.quantile(a * CUBE, [0.2, 0.9], axis=(0, 2), keepdims=True)",
    "np.hstack(np.histogram(a * CUBE, 5, (-1, 1))) + np.hstack(np.histogram(a * CUBE, 5))",
    "np.histogram(a * M, [-1, 0, 0.2, 2], weights=M**2, density=True)[0]",
    "np.argsort(a * M) + np.take_along_axis(M, np.argsort(a * M, axis=0), 0)",
    "np.diag(a * V) + np.diag(a * V[:3], -1) + np.trace(a * M) + np.diag(a * M, 1).sum()",
    "np.diff(a * M, axis=0, prepend=0) + np.diff(a * V, 2).sum() + np.diff(a * V > 0).sum()",
    "np.tile(a * V, (3, 2)) + np.repeat(a * M, 2, axis=1) + np.repeat(a * V, [1, 0, 3, 4])",
    "np.full_like(a * V, 2) + np.full_like(a * V, a) + np.roll(a * V, 1) + np.append(V[:3], a)",
    "np.nanmax(np.log(a * M), 0) + np.nanmin(np.log(a * M)) + np.nansum(np.log(a * M))",
    "np.nanmedian(np.where((M > a) | (M == M[:, :1]), M, np.nan), 1) + np.heaviside(a, 0.5)",
    "np.std(M, 1, where=(M > a) | (M == M[:, :1])) + np.sum(V, where=V > a)",
    "np.nanmean(np.log(a * M), 1) + np.nanstd(np.log(a * M)) + np.nan_to_num(np.log(a))",
    "np.average(M, 1, np.exp(a * V)) + np.average(a * M, weights=M**2)",
    "np.average(a * M, 0, V[:3])[0]",
    "np.searchsorted(np.sort(V), a * M) + np.digitize(a * M, [-1, 0, 1])",
    "np.digitize(a * M, [1, 0])",
    "np.select([a * V > 0.1, a * V < 0], [V, a], 7) + np.subtract.outer(a * V, V)",
    "np.vander(a * V)",
    "(a * M)[M > 0]",
    "(a * V)[pd.Series(V) > 0]",
    "(a * CUBE)[[0, 1], :, [3, 1]] + (a * CUBE)[1, [2, 0], 1:]",
    "(a * CUBE)[..., np.argmax(a * V)]",
    "(a * CUBE)[:, np.argmin(a * V[:3]), np.argsort(a * V)[:3]]",
    "(a * CUBE)[None, :, M > 0]",
    "(a * M > 0).max(0) + (a * V > 0)",
    *(
        f"np.{name}({', '.join(['a * V', 'M'][: getattr(np, name).nin])})"
        for name in ARITHMETIC + LOGIC
    ),
]


@pytest.mark.filterwarnings("ignore:All-NaN", "ignore:Mean of empty")
@pytest.mark.parametrize("code", CODE)
def test_a_recording_equals_numpy(code):
    formula = eval(code, {**NAMES, "a": live.Slider("a", -2, 2)})
    assert isinstance(formula, live.Formula)
    for a in (-1.7, 0.3, 1.9):
        with np.errstate(all="ignore"):
            expected = np.asarray(eval(code, {**NAMES, "a": np.float64(a)}), dtype=float)
        np.testing.assert_allclose(Evaluation({"a": a})(formula), expected, 1e-11, strict=True)


@pytest.mark.parametrize(
    "use",
    [bool, float, int, math.exp, np.asarray, np.linalg.eig, lambda a: max(a, 0), len],
)
def test_code_that_needs_a_value_is_refused_with_the_mend(use):
    with pytest.raises(live.NotRecordable, match=r"live\.compute"):
        use(live.Slider("a", 0, 1))


def test_a_later_change_to_an_array_does_not_reach_the_formula():
    x = np.ones(3)
    formula = live.Slider("a", 0, 4, value=2) * x
    x[:] = 7
    assert Evaluation()(formula).tolist() == [2, 2, 2]


def test_a_long_loop_is_recorded():
    rate, total = live.Slider("rate", 0, 1, value=0.001), 1.0
    for _ in range(3000):
        total *= 1 + rate
    assert live.Demo("Growth", readouts=[live.Readout("total", total)]).total == pytest.approx(
        1.001**3000
    )


def test_an_index_out_of_range_is_nan():
    index = live.Slider("index", -5, 5, 1)
    found = [Evaluation({"index": i})(live.array([7, 8])[index]).item() for i in (-3, -2, 1, 2)]
    np.testing.assert_equal(found, [np.nan, 7, 8, np.nan])
