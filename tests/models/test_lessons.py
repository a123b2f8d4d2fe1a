"""Each lesson's marked answers are true, and its tasks can be done, on the awkward tables."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.tree import DecisionTreeRegressor

import lindemo as ld
from lindemo import live
from lindemo.maths.folds import folds
from tests.awkward import TABLES

SLOW = {"100,000 rows"}


@pytest.fixture(
    params=[pytest.param(n, marks=[pytest.mark.thorough] * (n in SLOW)) for n in TABLES]
)
def table(request):
    """The table as it is, and its complete rows as standardised numbers, for the oracles."""
    data, y, x = TABLES[request.param]()
    x = [name for name in x if pd.to_numeric(data[name], errors="coerce").notna().any()]
    clean = data[[*x, y]].astype(float).dropna()
    return data, y, x, clean[x], clean[y].to_numpy()


def walk(demo):
    visits = live.rehearse(demo)
    assert 4 <= len(visits) <= 7
    assert any(visit.options for visit in visits)
    assert {(v.done_at_first, v.done) for v in visits if v.done is not None} == {(False, True)}
    for visit in visits:
        words = f"{visit.text} {visit.why} {visit.praise}"
        assert not any(bad in words.split() for bad in ("nan", "NaN", "–", "–.", "∞", "∞."))
    return {visit.step.name: visit for visit in visits}


def marked(visit):
    return visit.options[visit.answer]


def standard(X):
    return ((X - X.mean()) / X.std()).to_numpy()


@pytest.mark.parametrize("kind", ["fit", "ridge", "tree"])
def test_evaluating_a_model(table, kind):
    data, y, x, X, Y = table
    model = {
        "fit": lambda: ld.fit_ols(data, y, x),
        "ridge": lambda: Ridge(len(Y) * X.var().max(), solver="svd").fit(X, Y),
        "tree": lambda: DecisionTreeRegressor(max_depth=2, min_samples_leaf=2).fit(X, Y),
    }[kind]()
    demo = ld.evaluate_model(model, data.loc[X.index], y)
    steps, misses = walk(demo), Y - model.predict(X)
    share = np.sqrt(np.mean(misses**2)) / Y.std()
    assert marked(steps["constant"]).startswith("Under" if share < 0.5 else "Smaller")
    squares = np.sort(misses**2)[::-1]
    tenth = squares[: max(round(len(Y) / 10), 1)].sum() / squares.sum()
    assert steps["histogram"].answer == np.digitize(tenth, [1 / 4, 2 / 3])
    demo.set(**steps["worst"].solved)
    assert abs(misses[demo.selected_rows]) == pytest.approx([abs(misses).max()])
    if kind != "tree":
        assert marked(steps["weights"]) == ("They cannot" if kind == "fit" else "They can")
        demo.set(**steps["weights"].answered)
        assert (demo.mse < 0.999999 * np.mean(misses**2)) == (kind == "ridge")


def test_refitting(table):
    data, y, x, X, Y = table
    tree = DecisionTreeRegressor(max_depth=2, random_state=0)
    steps = walk(ld.evaluate_model(tree, data.loc[X.index], y, x, sliders={"max_depth": (1, 4)}))
    held = folds(len(Y), 4) == 0
    squares = (Y - tree.fit(X[~held], Y[~held]).predict(X)) ** 2
    assert steps["held out"].answer == int(squares[held].mean() > squares[~held].mean())


def test_comparing(table):
    data, y, x, X, Y = table
    steps = walk(ld.compare_models({"one": x[:1], "all": x}, data, y))
    designs = {"constant": np.zeros((len(Y), 1)), "one": standard(X)[:, :1], "all": standard(X)}
    split, fit = PredefinedSplit(folds(len(Y), 5)), LinearRegression()
    seen = {k: np.mean((Y - fit.fit(d, Y).predict(d)) ** 2) for k, d in designs.items()}
    how = dict(cv=split, scoring="neg_mean_squared_error")
    cv = {k: -cross_val_score(fit, d, Y, **how).mean() for k, d in designs.items()}
    assert marked(steps["closest"]) == (
        "all" if seen["all"] < 0.9995 * seen["one"] else "It is a tie"
    )
    rises = live.written(cv["all"]) != live.written(seen["all"])
    assert marked(steps["cross-validation"]) == ("It rises" if rises else "It stays the same")
    assert steps["choose"].solved["pick"] == min(cv, key=cv.get)


def test_a_function_with_sliders(table):
    data, y, x, X, Y = table
    centre, size = X[x[0]].mean(), X[x[0]].std()

    low = Y.mean() - Y.std()

    def line(X, tilt=0.0, level=low):
        return level + tilt * (X[:, 0] - centre) / size

    sliders = {"tilt": (-Y.std(), Y.std()), "level": (low, Y.mean() + Y.std())}
    demo = ld.make_surface(line, data, y=y, x=x[:2], sliders=sliders)
    steps = walk(demo)
    assert marked(steps["predict"]) == "Parts rise and parts fall"
    best = {name: steps["fit"].solved[name] for name in sliders}
    assert np.mean((Y - line(X.to_numpy(), **best)) ** 2) < 0.6 * demo.mse
    rising = ld.make_surface(line, data, x=x[:1], sliders={"level": sliders["level"]})
    assert marked(walk(rising)["predict"]) == "It only rises"
