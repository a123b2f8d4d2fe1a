"""Every demo, as a function of optional (data, y, x). A new `*_demo` is picked up by its name."""

import numpy as np

import lindemo as ld

SYNTHETIC = ld.load_dataset("synthetic"), "Y", ["X0", "X1"]


def _surface(*problem):
    data, y, x = problem or SYNTHETIC
    level, spread = float(data[y].mean()), float(data[y].std(ddof=0)) or 1.0
    size = float(data[x[0]].astype(float).abs().max()) or 1.0

    def wave(X, height, swing):
        return height + swing * np.cos(5 * X[:, 0] / size)

    sliders = {"height": (level - spread, level + spread), "swing": (-spread, 2 * spread)}
    return ld.make_surface(wave, data, y=y, x=x[:2], sliders=sliders)


def _evaluate(*problem):
    problem = problem or SYNTHETIC
    return ld.evaluate_model(ld.fit_ols(*problem), *problem)


def _compare(*problem):
    data, y, x = problem or SYNTHETIC
    return ld.compare_models({"one column": x[:1], "all columns": x}, data, y)


def _named(name):
    return lambda *problem: getattr(ld, name)(*problem)


DEMOS = {name: _named(name) for name in ld.__all__ if name.endswith("_demo")}
DEMOS.update(make_surface=_surface, evaluate_model=_evaluate, compare_models=_compare)

#: The most columns that a demo can be given, where it has a limit.
MOST_COLUMNS = {
    "bias_variance_demo": 1,
    "collinearity_demo": 2,
    "confounding_demo": 2,
    "constant_model_demo": 1,
    "correlation_demo": 1,
    "cross_validation_demo": 1,
    "gradient_descent_demo": 2,
    "interval_demo": 1,
    "normal_equations_demo": 1,
    "outlier_demo": 1,
    "overfitting_demo": 1,
    "transform_demo": 1,
}


def build(name, data, y, x):
    """Make a demo of a table, with as many of the columns in `x` as it can show."""
    return DEMOS[name](data, y, x[: MOST_COLUMNS.get(name)])
