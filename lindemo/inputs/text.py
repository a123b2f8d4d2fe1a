"""Text that only looks like categories: numbers, dates and identifiers."""

import re

import pandas as pd

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"""(?:[a-z]+,?\ )?(?:
        \d{{4}}[-/.]\d\d?[-/.]\d\d?(?!\d) | \d\d?[-/.]\d\d?[-/.](?:\d{{4}}|\d\d)(?!\d)
        | \d\d?[- ]{_MONTH}[-, ]+\d\d | {_MONTH}\ \d\d?,?\ \d{{4}}
    ).* | \d{{4}}-[01]\d | \d\d?:\d\d(?::[\d.]+)?\ ?(?:[ap]m)?""",
    re.IGNORECASE | re.VERBOSE,
)
# Digits with any separators, and around them a sign, a currency, brackets or a unit.
_NUMBER = re.compile(
    r"""(?:[A-Z]{3}\s|[A-Z]{1,2}\$)?[^\w]{0,4}\d[\d.,'’_\s]*(?:[eE][-+]?\d+)?
    (?!st$|nd$|rd$|th$)(?:[^\w]{0,3}[^\W\d]{1,8}[23]?(?:/[^\W\d]{1,4})?)?[^\w]{0,3}""",
    re.VERBOSE,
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
        raise date_error(what, f"pd.to_datetime({code})", sample.iloc[0])
    if mostly(_NUMBER):
        odd = values[pd.to_numeric(values, errors="coerce").isna()]
        raise ValueError(
            f"{what} looks like numbers, but holds text such as {odd.iloc[0]!r}. "
            f"{_mend(odd.iloc[0], code)}\n{as_categories(code)}"
        )


def refuse_identifier(levels: int, rows: int, what: str, code: str) -> None:
    """Refuse a text column that names rows instead of grouping them."""
    if levels == rows > 5 or levels > max(12, rows / 2):
        raise ValueError(
            f"{what} has {levels:,} different values in {rows:,} rows, so it looks like a name or "
            "an ID. A weight for each would only memorise the rows. Leave it out by naming the "
            f"columns that you want: x=[...]\n{as_categories(code)}"
        )


def refuse_twins(levels: pd.Series, what: str, code: str) -> None:
    """Refuse levels such as "Mon", "mon" and "Mon.", which may or may not be the same."""
    keys = levels.str.normalize("NFKC").str.casefold().str.rstrip(".,;")
    twins = keys.duplicated()
    if twins.any():
        usual = levels.groupby(keys).transform("first")
        mend = dict(zip(levels[twins][:5], usual[twins], strict=False))
        odd = next(iter(mend))
        raise ValueError(
            f"{what} holds both {mend[odd]!r} and {odd!r}. If they mean the same: "
            f"{code} = {code}.str.strip().replace({mend})\n{as_categories(code)}"
        )


def date_error(what: str, dates: str, example: object) -> ValueError:
    """Explain that dates, which the code `dates` gives, must become numbers first."""
    return ValueError(
        f"{what} holds dates or times, such as {str(example)!r}, and a model needs numbers. "
        "Leave it out by naming the columns that you want, x=[...], or use a number made from "
        f'it: data["days"] = ({dates} - {dates}.min()) / pd.Timedelta(days=1)'
    )


def as_categories(code: str) -> str:
    """Give the line that declares a column to be categories."""
    return f'If these really are categories, say so: {code} = {code}.astype("category")'


def _mend(value: str, code: str) -> str:
    if not _NUMBER.fullmatch(value[:60]):
        return f'To leave such rows out: {code} = pd.to_numeric({code}, errors="coerce")'

    def keeping(mark: str) -> str:
        # Brackets and the typographic minus both mean a negative number.
        line = f'{code}.replace("[(−]", "-", regex=True).replace(r"[^\\d{mark}-]", "", regex=True)'
        point = '.replace(",", ".", regex=True)' if mark == "," else ""
        return f"{code} = pd.to_numeric({line}{point})"

    if "," not in value:
        return f"To keep just the numbers: {keeping('.')}"
    return (
        f"\nIf the comma separates thousands: {keeping('.')}"
        f"\nIf it is a decimal comma: {keeping(',')}"
    )
