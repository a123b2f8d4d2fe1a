"""A table for each student.

Grades depend on these numbers, so they must never change. They come from SHA hashes and
whole-number arithmetic alone, which no platform or library version can alter.
"""

import hashlib
import json
import unicodedata
from numbers import Integral

import numpy as np
import pandas as pd

from lindemo.inputs.tables import as_table

ROWS = 80
MOST_FLATS = 100_000


def student_data(
    student_id: str | int, assignment: str | int, data: object = None, rows: int | None = None
) -> pd.DataFrame:
    """Give one student their own fixed table: some rows of `data`, or else simulated flats.

    Of `data` they get `rows` rows (by default four fifths), in its order and with its index.
    The flats (by default 80) have `size` (m²), `distance` (km from the centre) and `rent`, and
    every table of them is about as hard as any other. Case and surrounding spaces do not matter.

    >>> student_data(" Example ", "hw1").equals(student_data("example", "HW1"))
    True
    >>> student_data("example", "hw1", data={"x": range(100)}, rows=30).shape
    (30, 1)
    """
    key = [_normalise(student_id, "student_id"), _normalise(assignment, "assignment")]
    if data is None:
        rows = _count(rows, ROWS, MOST_FLATS, "the most flats that can be simulated")
        batches = [_flats(key, batch) for batch in range(-(-rows // ROWS))]
        return pd.concat(batches, ignore_index=True).head(rows).copy()

    table = as_table(data, "data").frame
    n = len(table)
    if n == 0:
        raise ValueError("data has no rows to draw from.")
    rows = _count(rows, max(1, 4 * n // 5), n, "the number of rows in data")
    # Each row gets a lottery ticket, and the lowest tickets win.
    stream = hashlib.shake_256(json.dumps([*key, "rows"]).encode()).digest(8 * n)
    winners = np.argsort(np.frombuffer(stream, ">u8"), kind="stable")[:rows]
    return table.take(np.sort(winners)).copy()


def _flats(key: list[str], batch: int) -> pd.DataFrame:
    """Simulate ROWS flats. All of a student's batches have the same prices."""

    def draw(purpose: str, low: int, high: int) -> int:
        digest = hashlib.sha256(json.dumps([*key, purpose]).encode()).digest()
        return low + int.from_bytes(digest[:8], "big") % (high - low + 1)

    def spread(purpose: str, low: int, step: int) -> list[int]:
        """One value from each of ROWS equal steps, shuffled, so that all tables vary alike."""
        purpose += f" in batch {batch}" if batch else ""
        values = [low + i * step + draw(f"{purpose} {i}", 0, step - 1) for i in range(ROWS)]
        return sorted(values, key=lambda value: draw(f"{purpose} order {value}", 0, 2**62))

    sizes, distances = spread("size", 250, 10), spread("distance", 4, 2)  # in tenths
    noise = [a + b for a, b in zip(spread("a", -400, 10), spread("b", -400, 10), strict=True)]

    # Prices are in hundredths. All go with the price per m², which keeps R² near 0.9.
    per_m2 = draw("per m2", 800, 1800)
    per_km = per_m2 * draw("per km", 280, 400) // 100
    base = per_m2 * draw("base", 50, 75)
    rents = [
        (10 * base + per_m2 * size - per_km * distance + per_m2 * error * 28 // 100) // 1000
        for size, distance, error in zip(sizes, distances, noise, strict=True)
    ]
    return pd.DataFrame(
        {
            "size": [size / 10 for size in sizes],
            "distance": [distance / 10 for distance in distances],
            "rent": [float(rent) for rent in rents],
        }
    )


def _count(rows: object, default: int, most: int, why: str) -> int:
    if rows is None:
        return default
    if not isinstance(rows, Integral) or isinstance(rows, bool) or not 1 <= int(rows) <= most:
        raise ValueError(f"rows must be a whole number from 1 to {most:,} ({why}), not {rows!r}.")
    return int(rows)


def _normalise(value: object, argument: str) -> str:
    if not isinstance(value, str | Integral) or not str(value).strip():
        raise ValueError(
            f"{argument} must be some text in quotes, or a whole number, but is {value!r}."
        )
    return unicodedata.normalize("NFKC", str(value)).strip().casefold()
