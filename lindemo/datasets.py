"""The data sets that come with lindemo or its dependencies. None needs the network."""

import difflib
from collections.abc import Callable
from pathlib import Path

import pandas as pd


def shipped(folder: str) -> Path:
    """Find the "data" or "notebooks" folder: inside an installed wheel, or beside a checkout.

    >>> (shipped("data") / "commute.csv").is_file()
    True
    """
    package = Path(__file__).resolve().parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def load_dataset(name: str) -> pd.DataFrame:
    """Load a fresh copy of synthetic, commute (simulated), anscombe, tips, gapminder or diabetes.

    >>> load_dataset("commute").columns.tolist()
    ['date', 'day', 'day_of_month', 'departure_hour', 'minutes']
    """
    if not isinstance(name, str) or name not in _LOADERS:
        near = difflib.get_close_matches(str(name).lower(), _LOADERS, n=1)
        guess = f"Did you mean {near[0]!r}? " if near else ""
        raise ValueError(
            f"There is no data set {name!r}. {guess}The data sets are {', '.join(_LOADERS)}. "
            "For a file of your own, use pd.read_csv(path)."
        )
    return _LOADERS[name]()


def _read(name: str) -> pd.DataFrame:
    return pd.read_csv(shipped("data") / f"{name}.csv")


def _commute() -> pd.DataFrame:
    table = _read("commute")
    week = pd.CategoricalDtype(["Mon", "Tue", "Wed", "Thu", "Fri"], ordered=True)
    return table.assign(date=pd.to_datetime(table["date"]), day=table["day"].astype(week))


def _from_plotly(name: str) -> pd.DataFrame:
    import plotly.data

    return getattr(plotly.data, name)()


def _diabetes() -> pd.DataFrame:
    from sklearn.datasets import load_diabetes

    return load_diabetes(as_frame=True, scaled=False).frame


_LOADERS: dict[str, Callable[[], pd.DataFrame]] = {
    "synthetic": lambda: _read("synthetic"),
    "commute": _commute,
    "anscombe": lambda: _read("anscombe"),
    "tips": lambda: _from_plotly("tips"),
    "gapminder": lambda: _from_plotly("gapminder"),
    "diabetes": _diabetes,
}
