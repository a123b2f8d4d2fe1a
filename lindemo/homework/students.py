"""A table for each student.

Grades depend on these numbers, so they must never change. They come from SHA-256 and whole-number
arithmetic alone, which no platform or library version can alter.
"""

import hashlib
import json
import unicodedata
from numbers import Integral

import pandas as pd

ROWS = 80


def student_data(student_id: str | int, assignment: str | int) -> pd.DataFrame:
    """Make up 80 flats for one student: `size` (m²), `distance` (km from the centre) and `rent`.

    Case and surrounding spaces do not matter. Every table is about as hard as any other.

    >>> student_data(" Example ", "hw1").equals(student_data("example", "HW1"))
    True
    """
    key = [_normalise(student_id, "student_id"), _normalise(assignment, "assignment")]

    def draw(purpose: str, low: int, high: int) -> int:
        digest = hashlib.sha256(json.dumps([*key, purpose]).encode()).digest()
        return low + int.from_bytes(digest[:8], "big") % (high - low + 1)

    def spread(purpose: str, low: int, step: int) -> list[int]:
        """One value from each of ROWS equal steps, shuffled, so that all tables vary alike."""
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


def _normalise(value: object, argument: str) -> str:
    if not isinstance(value, str | Integral) or not str(value).strip():
        raise ValueError(
            f"{argument} must be some text in quotes, or a whole number, but is {value!r}."
        )
    return unicodedata.normalize("NFKC", str(value)).strip().casefold()
