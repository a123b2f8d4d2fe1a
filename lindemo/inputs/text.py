"""Text that only looks like categories: numbers, dates and identifiers."""

import re

import pandas as pd

from lindemo.inputs import mends
from lindemo.inputs.tables import ColumnError, listing

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"""(?:[a-z]+,?\ )?(?:
        \d{{4}}[-/.]\d\d?[-/.]\d\d?(?!\d) | \d\d?[-/.]\d\d?[-/.](?:\d{{4}}|\d\d)(?!\d)
        | \d\d?[- ]{_MONTH}[-, ]+\d\d | {_MONTH}\ \d\d?,?\ \d{{4}}
    ).* | \d{{4}}-[01]\d | \d\d?:\d\d(?::[\d.]+)?\ ?(?:[ap]m)?""",
    re.IGNORECASE | re.VERBOSE,
)


def refuse_disguised(values: pd.Series, counts: pd.Series, what: str, code: str) -> None:
    """Refuse distinct text values, seen `counts` times, if they are mostly dates or numbers."""
    # A spread of the values tells as much as all of a million would.
    step = len(values) // 2000 + 1
    sample, counts = values[::step], counts[::step]

    def mostly(pattern: re.Pattern[str]) -> bool:
        matches = sample.map(lambda text: len(text) < 60 and bool(pattern.fullmatch(text)))
        return bool(matches.mean() >= 0.5 or counts[matches].sum() >= counts.sum() / 2)

    if mostly(_DATE):
        raise date_error(sample, what, code)
    if not mostly(mends.NUMBER):
        return
    units = [match["unit"] or "" for text in sample if (match := mends.NUMBER.fullmatch(text[:60]))]
    if all(units) and len(set(units)) == len(units) > 1:
        return  # Each number has a word of its own, as in "1 Low" and "2 High": they are levels.
    odd = values[pd.to_numeric(values, errors="coerce").isna()]
    kinds = {unit.lower().removesuffix("s") or unit: unit for unit in units if unit}
    if len(kinds) > 1:
        advice = f"It mixes units ({listing(kinds.values(), most=4)}), so convert it to one."
    else:
        advice = mends.for_numbers(pd.concat([odd[:200], sample], ignore_index=True), code)
    raise ColumnError(
        what,
        f"looks like numbers, but holds text such as {odd.iloc[0]!r}",
        f"{advice}\n{as_categories(code)}",
    )


def refuse_identifier(levels: int, rows: int, what: str, code: str) -> None:
    """Refuse a text column that names rows instead of grouping them."""
    if levels == rows > 5 or levels > max(12, rows / 2):
        raise ColumnError(
            what,
            "looks like a name or an ID",
            f"It has {levels:,} different values in {rows:,} rows, and a weight for each would "
            "only memorise the rows. Leave it out by naming the columns that you want: "
            f"x=[...]\n{as_categories(code)}",
        )


def refuse_twins(levels: pd.Series, what: str, code: str) -> None:
    """Refuse levels such as "Mon", "mon" and "Mon.", which may or may not be the same."""
    keys = levels.str.normalize("NFKC").str.casefold().str.rstrip(".,;")
    twins = keys.duplicated()
    if twins.any():
        usual = levels.groupby(keys).transform("first")
        mend = dict(zip(levels[twins], usual[twins], strict=True))
        odd = next(iter(mend))
        line = f"{code}.str.strip().replace({mend})"
        if len(mend) > 5:
            line = f'{code}.str.normalize("NFKC").str.casefold().str.strip().str.rstrip(".,;")'
        raise ColumnError(
            what,
            f"holds both {mend[odd]!r} and {odd!r}",
            f"If they mean the same: {code} = {line}\n{as_categories(code)}",
        )


def date_error(values: pd.Series, what: str, code: str) -> ColumnError:
    """Explain that dates, of which these are some, must become numbers first."""
    return ColumnError(
        what,
        "holds dates or times",
        f"A model needs numbers, not {str(next(iter(values), 'NaT'))!r}. Leave it out by naming "
        f"the columns that you want: x=[...]{mends.for_dates(values, code)}",
    )


def as_categories(code: str) -> str:
    """Give the line that declares a column to be categories."""
    return f'If these really are categories, say so: {code} = {code}.astype("category")'
