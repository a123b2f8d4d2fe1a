"""Seeded tables as people really have them. Each maker returns (data, y, x).

`x` starts with two columns of numbers, so that a demo of one or two features can take its head.
"""

import numpy as np
import pandas as pd


def _plain(seed, n=120, noise=1.0):
    rng = np.random.default_rng(seed)
    a = rng.normal(size=n)
    b = 0.3 * a + rng.normal(size=n)
    return rng, a, b, 1.5 * a - 0.9 * b + noise * rng.normal(size=n)


def long_names():
    _, a, b, y = _plain(1)
    names = [
        "Surface habitable intérieure, déclarée (m²)",
        "Surface habitable extérieure, déclarée (m²)",
        "Monthly rent incl. <heating> & fees ($ per $)",
    ]
    columns = 70 + 18 * a, 30 + 7 * b, 1400 + 170 * y
    return pd.DataFrame(dict(zip(names, columns, strict=True))), names[2], names[:2]


def year():
    _, a, b, y = _plain(2)
    data = {"year": np.rint(2005 + 7 * a).astype(int), "rain": 600 + 90 * b, "yield": 7 + y / 2}
    return pd.DataFrame(data), "yield", ["year", "rain"]


def timestamp():
    _, a, b, y = _plain(3)
    data = {"time": 1.7e9 + 60 * np.rint(40 * a), "load": 0.5 + b / 9, "temp": 21 + y}
    return pd.DataFrame(data), "temp", ["time", "load"]


def billions():
    _, a, b, y = _plain(4)
    data = {"staff": np.rint(9000 + 2200 * a), "debt": 4 + b, "revenue": 3e9 + 4e8 * y}
    return pd.DataFrame(data), "revenue", ["staff", "debt"]


def millionths():
    _, a, b, y = _plain(5)
    data = {"volts": 4000 + 900 * a, "gap": 2e-3 + 4e-4 * b, "amps": 2e-6 + 2e-7 * y}
    return pd.DataFrame(data), "amps", ["volts", "gap"]


def one_giant():
    _, a, b, y = _plain(6, 200)
    income = np.rint(np.exp(10.3 + 0.4 * y))
    income[57] = 1e9
    data = {"hours": np.exp(3.3 + a / 2), "age": np.rint(45 + 9 * b), "income": income}
    return pd.DataFrame(data), "income", ["hours", "age"]


def sparse_notes():
    rng, a, b, y = _plain(7, 60)
    data = pd.DataFrame({"area": 80 + 20 * a, "age": 30 + 8 * b, "price": 300 + 40 * y})
    data["notes"] = pd.Series(["damp", "new roof", "call back", "damp", "sold"], [3, 9, 20, 31, 44])
    data["offers"] = pd.Series(rng.integers(1, 9, 6), range(0, 60, 10))
    data.loc[[5, 17], "area"] = np.nan
    data.loc[40] = np.nan
    return data, "price", ["area", "age"]


def names_and_dates():
    _, a, b, y = _plain(8, 80)
    data = {
        "pupil": [f"pupil {i:03}" for i in range(80)],
        "sat on": pd.date_range("2024-01-08", periods=80),
        "marked": pd.date_range("2024-02-01", periods=80).strftime("%d/%m/%Y"),
        "hours": (9 + 2 * a).round(1).astype(str),
        "absences": np.rint(8 + 2 * b),
        "score": np.rint(62 + 6 * y),
    }
    return pd.DataFrame(data), "score", ["hours", "absences"]


def numbered_levels():
    rng, a, b, y = _plain(9)
    level = rng.integers(0, 3, len(y))
    name = "Tenure of the household's main dwelling"
    data = {
        "rooms": 5 + a,
        "miles": 12 + 3 * b,
        name: np.array(["1. Rented", "2. Owned", "3. Shared"])[level],
        "bill": 150 + 15 * y + 25 * level,
    }
    return pd.DataFrame(data), "bill", ["rooms", "miles", name]


def _wide(weights):
    rng = np.random.default_rng(weights)
    d = weights - 1
    z = rng.normal(size=(300, d)) + 0.35 * rng.normal(size=(300, 1))
    X = (z + rng.uniform(-4, 4, d)) * 10.0 ** rng.integers(-1, 3, d)
    data = pd.DataFrame(X, columns=[f"measurement_{j + 1}" for j in range(d)])
    y = 20 + z @ (3 * 0.8 ** np.arange(d) * rng.choice([-1, 1], d)) + 2 * rng.normal(size=300)
    return data.assign(quality=y), "quality", list(data.columns)


def _of_length(n):
    _, a, b, y = _plain(n, n, noise=0.8)
    return pd.DataFrame({"a": 5 + 2 * a, "b": b - 1, "y": 10 + y}), "y", ["a", "b"]


TABLES = {
    "long names": long_names,
    "year": year,
    "timestamp": timestamp,
    "billions": billions,
    "millionths": millionths,
    "one giant": one_giant,
    "sparse notes": sparse_notes,
    "names and dates": names_and_dates,
    "numbered levels": numbered_levels,
    "13 weights": lambda: _wide(13),
    "40 weights": lambda: _wide(40),
    "8 rows": lambda: _of_length(8),
    "100,000 rows": lambda: _of_length(100_000),
}
