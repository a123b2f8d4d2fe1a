"""Lines of code that turn a column of text into numbers. Each is tried before it is offered."""

import re
import warnings

import numpy as np
import pandas as pd

# Digits with any separators, and around them a sign, a currency, brackets or a unit. The full stop
# or bracket in "1. Rented" and "2) Owned" makes a numbered level, so no unit can follow one.
NUMBER = re.compile(
    r"""(?P<before>(?:[A-Z]{3}\s|[A-Z]{1,2}\$)?[^\w]{0,4}?)
    (?P<digits>[.,]?\d(?:[\d.,'’_\s]*\d)?)(?P<power>[eE][-+]?\d+)?(?!st$|nd$|rd$|th$)
    (?:[\s°/]{0,2}(?P<unit>[^\W\d]{1,8}[23]?(?:/[^\W\d]{1,4})?))?(?P<after>[^\w]{0,3})""",
    re.VERBOSE,
)

# In each line, COLUMN stands for the column. Brackets and "−" both mean a negative number.
_COERCE = 'pd.to_numeric(COLUMN, errors="coerce")'
_SIGNED = 'COLUMN.replace("[(−]", "-", regex=True)'
_STRIPS = [r"[^\dMARK-]", r"[^\W\deE]\S*$|[^\deEMARK-]"]
_CONDITIONS = {".": "If the comma separates thousands", ",": "If it is a decimal comma"}


def for_numbers(values: pd.Series, code: str) -> str:
    """Advise on text that is mostly numbers, with the lines that read these values rightly."""
    matches = [NUMBER.fullmatch(value[:60]) for value in values]
    commas = any(match and "," in match["digits"] for match in matches)
    advice = []
    for mark in ".," if commas else ".":
        meant = np.array([_meant(match, mark) if match else np.nan for match in matches])
        if np.isnan(meant).sum() > matches.count(None):
            continue
        for line in _number_lines(mark):
            found = _tried(line, values)
            if found is not None and np.allclose(found, meant, 1e-12, 0, equal_nan=True):
                purpose = _CONDITIONS[mark] if commas else "To keep just the numbers"
                purpose = "To leave such rows out" if line == _COERCE else purpose
                advice.append(f"{purpose}: {code} = {line.replace('COLUMN', code)}")
                break
    return "\n".join(advice) or "Write all of its numbers in one plain way, such as 1234.5."


def for_dates(values: pd.Series, code: str) -> str:
    """Give the lines that count days from these dates: two, if day and month may be swapped."""
    lines = _date_lines(values, "") or _date_lines(values, ', format="mixed"')
    openings = ["If the month comes first", "If the day comes first"]
    return "".join(
        f"\n{opening if len(lines) > 1 else 'Or count days'}: "
        f"dates = {line.replace('COLUMN', code)}"
        '; data["days"] = (dates - dates.min()) / pd.Timedelta(days=1)'
        for opening, line in zip(openings, lines, strict=False)
    )


def _date_lines(values: pd.Series, options: str) -> list[str]:
    column = "COLUMN" if values.dtype.kind == "M" else "COLUMN.astype(str)"
    year_first = values.astype(str).str.match(r"\d{4}").all()
    readings: dict[tuple[object, ...], str] = {}
    for order in [""] if year_first else ["", ", dayfirst=True"]:
        line = f"pd.to_datetime({column}{options}{order})"
        if (dates := _tried(line, values[:200])) is not None:
            readings.setdefault(tuple(dates), line)
    return list(readings.values())


def _number_lines(mark: str) -> list[str]:
    point = '.replace(",", ".", regex=True)' if mark == "," else ""
    patterns = [strip.replace("MARK", mark) for strip in _STRIPS]
    stripped = [f'{_SIGNED}.replace(r"{pattern}", "", regex=True){point}' for pattern in patterns]
    return [_COERCE, *(_COERCE.replace("COLUMN", line) for line in stripped)]


def _meant(match: re.Match[str], mark: str) -> float:
    """Read a number with this decimal mark; NaN if its other separators do not split thousands."""
    whole, _, fraction = match["digits"].partition(mark)
    if not re.fullmatch(r"\d*|\d{1,3}(\D\d{2,3})*\D\d{3}", whole) or re.search(r"\D", fraction):
        return np.nan
    size = float(re.sub(r"\D", "", whole) + f".{fraction}0" + (match["power"] or ""))
    return -size if re.search("[-−(]", match["before"]) or match["after"] == "-" else size


def _tried(line: str, values: pd.Series) -> pd.Series | None:
    """Run one of this module's own lines. The values are its argument, and never its code."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return eval(line, {"pd": pd, "COLUMN": values})
        except (ValueError, TypeError, OverflowError):
            return None
