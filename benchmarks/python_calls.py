"""Time and peak memory of every public function, and the targets that need no browser."""

import contextlib
import io
import json
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression

import lindemo as ld
from benchmarks import report
from benchmarks.tables import PROBLEM, houses
from lindemo import homework
from tests.catalog import DEMOS, build

SIZES = [50, 5000, 100_000, 1_000_000]


def seconds(call, budget=0.4):
    """Return the median time of at least three calls, after one to warm up."""
    times = []
    while len(times) < 4 or sum(times) < budget:
        began = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - began)
        if isinstance(result, ld.live.Demo):
            result.close()
    return statistics.median(times[1:])


def peak_bytes(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def quietly(check, *args):
    with contextlib.redirect_stdout(io.StringIO()):
        check(*args)


def checks(table):
    y, x = PROBLEM
    fit = ld.fit_ols(table, y, x)
    w = np.asarray(fit.weights)
    arguments = {
        "check_design_matrix": (ld.design_matrix(table, x), table, x),
        "check_weights": (w, table, y, x),
        "check_predictions": (fit.predict(table), table, y, x),
        "check_hand_tuned": (w, table, y, x),
        "check_mse": (fit.mse, w, table, y, x),
        "check_value": (fit.residuals, fit.residuals),
    }
    return {name: partial(quietly, getattr(homework, name), *a) for name, a in arguments.items()}


def calls(table, folder):
    y, x = PROBLEM
    fit, demo = ld.fit_ols(table, y, x), ld.tune_demo(table, y, x)
    return {
        "LinearRegression().fit": lambda: LinearRegression().fit(table[x], table[y]),
        "fit_ols": lambda: ld.fit_ols(table, y, x),
        "fit_ols, a formula": lambda: ld.fit_ols(table, "price ~ np.log(area) + age"),
        "fit_ols and summary": lambda: ld.fit_ols(table, y, x, robust=True).summary(),
        "fit.interval": lambda: fit.interval(table),
        "fit.predict": lambda: fit.predict(table),
        "design_matrix": lambda: ld.design_matrix(table, x),
        "make_surface, plain": lambda: ld.make_surface(fit, table[x]),
        **{name: partial(build, name, table, y, x) for name in DEMOS},
        "demo.figure": lambda: demo.figure,
        "demo.to_html": lambda: demo.to_html(Path(folder) / "demo.html"),
        **checks(table),
    }


def scaling():
    results = {}
    with tempfile.TemporaryDirectory() as folder:
        for n in SIZES:
            for name, call in calls(houses(n), folder).items():
                results.setdefault(name, []).append((seconds(call, 0.1), peak_bytes(call)))
    growth = ["Time, last ÷ previous", "Memory, last ÷ previous"]
    report.table("Python calls: ms / peak MB", "Call", *(f"{n:,} rows" for n in SIZES), *growth)
    for name, costs in results.items():
        cells = [f"{report.text(1e3 * took)} / {peak / 1e6:.1f}" for took, peak in costs]
        ratios = np.divide(costs[-1], costs[-2])
        if not name.startswith("LinearRegression"):
            ratios = [report.judged(f"{name}, growth", ratio, "≤", 12) for ratio in ratios]
        report.row(name, *cells, *ratios)


def targets():
    report.table("Targets in Python", "Measure", "Result (target)")
    rng = np.random.default_rng(11)
    for n, d in [(500, 2), (1_000_000, 10)]:
        X = rng.normal(3, 2, (n, d))
        y = X @ rng.normal(size=d) + rng.normal(size=n)
        ratio = seconds(partial(LinearRegression().fit, X, y)) / seconds(partial(ld.fit_ols, X, y))
        report.target(f"fit_ols at {n:,} × {d}, times as fast as scikit-learn", ratio, "≥", 2)
        table = pd.DataFrame(X).add_prefix("x").assign(y=y)
        features = table.drop(columns="y")
        theirs = seconds(partial(LinearRegression().fit, features, table["y"]))
        report.target(
            "the same on a DataFrame", theirs / seconds(partial(ld.fit_ols, table, "y")), "≥", 2
        )
    extra = peak_bytes(partial(ld.fit_ols, X, y)) / (X.nbytes + y.nbytes)
    report.target("its peak memory ÷ the data", extra, "≤", 3)

    model = LinearRegression().fit(X, y)
    over = seconds(partial(ld.evaluate_model, model, X, y)) - seconds(partial(model.predict, X))
    report.target("evaluate_model on those rows, s over predict", over, "≤", 1)
    report.target("its kB sent", sent(ld.evaluate_model(model, X, y)), "≤", 1000)
    report.target(
        "a further tune_demo of 500 points, kB", sent(ld.tune_demo(houses(500), *PROBLEM)), "≤", 150
    )

    slowest = max((seconds(make), name) for name, make in DEMOS.items())
    report.target(f"slowest default demo to build ({slowest[1]}), s", slowest[0], "≤", 0.5)
    largest = max((sent(make()), name) for name, make in DEMOS.items())
    report.target(f"largest default demo ({largest[1]}), kB", largest[0], "≤", 500)

    def solve(X, y):
        return np.linalg.lstsq(X, y)[0]

    marking = [
        *checks(houses(200)).values(),
        partial(quietly, homework.check_ols_function, solve),
        partial(quietly, homework.check_function, solve, solve, [(X[:200], y[:200])]),
        partial(quietly, homework.check_gradient, lambda w: 2 * w, lambda w: w @ w, X[:3]),
    ]
    report.target(
        "slowest homework check on 200 rows, ms", 1e3 * max(map(seconds, marking)), "≤", 50
    )
    report.row("student_data, ms", 1e3 * seconds(partial(homework.student_data, "s1", "hw1")))
    report.row("load_dataset('commute'), ms", 1e3 * seconds(partial(ld.load_dataset, "commute")))

    ours, theirs = (
        seconds(partial(subprocess.run, [sys.executable, "-c", code], check=True), 4)
        for code in (
            "import lindemo; lindemo.tune_demo()",
            "import numpy, pandas, ipywidgets, plotly, sklearn.linear_model",
        )
    )
    report.target("import and first demo ÷ importing the five libraries", ours / theirs, "≤", 1)


def sent(demo):
    return len(json.dumps(demo.get_state())) / 1e3
