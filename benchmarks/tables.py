"""Benchmark data, unlike any that lindemo ships: off-centre, skewed and unevenly scaled."""

from pathlib import Path

import numpy as np
import pandas as pd


def houses(n, seed=2027):
    rng = np.random.default_rng(seed)
    area = rng.lognormal(4.6, 0.3, n)
    age = rng.uniform(0, 90, n)
    price = 2100 * area - 650 * age + 9 * (age - 45) ** 2 + 30_000 * rng.standard_t(6, n)
    return pd.DataFrame({"area": area, "age": age, "price": price + 80_000})


PROBLEM = "price", ["area", "age"]
#: A notebook's first cell, which gives it this folder's modules.
SETUP = f"""import sys; sys.path.insert(0, {str(Path(__file__).parents[1])!r})
import lindemo as ld
from benchmarks.tables import PROBLEM, houses"""
