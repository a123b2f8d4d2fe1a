import io
import re
import tracemalloc

import numpy as np
import pandas as pd
import polars as pl
import pytest
import scipy.sparse

from lindemo.inputs import read_problem

TABLE = pd.DataFrame({"hour": [7, 8, 9, 6], "rain": [0, 1, 1, 0], "minutes": [80, 75, 60, 70.5]})
X, Y = TABLE[["hour", "rain"]], TABLE["minutes"]


def csv(text):
    return pd.read_csv(io.StringIO(text))


def with_column(values):
    return TABLE.assign(odd=values), "minutes"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((TABLE, "Minute"), "y: there is no column 'Minute'. Did you mean 'minutes'?"),
        ((TABLE, "minutes", ["huor"]), "x: there is no column 'huor'. Did you mean 'hour'?"),
        ((TABLE.set_index("hour"), "hour"), "data.reset_index()"),
        ((TABLE.to_numpy(), "minutes"), "positions 0 to 2"),
        ((csv(TABLE.to_csv(sep=";")), "minutes"), "sep=';'"),
        ((csv("Trips,,,\n" + TABLE.to_csv()), "minutes"), "skiprows=1"),
        ((TABLE.set_axis(["a", "a", "y"], axis=1), "y"), "more than one column called 'a'"),
        ((TABLE.set_axis(["a", "y", "y"], axis=1), "y"), "2 columns are called 'y'"),
        (with_column(["2025-01-06", "2025-01-07"] * 2), "'odd' holds dates"),
        (with_column(["1/6/25", "1/7/25"] * 2), "'odd' holds dates"),
        (with_column(["Jan 6, 2025", "7 Jan 2025"] * 2), "'odd' holds dates"),
        (with_column(["8:30", "9:15"] * 2), "'odd' holds dates or times"),
        (with_column(pd.date_range("2025", periods=4, tz="UTC")), "'odd' holds dates"),
        (with_column(pd.to_timedelta([1, 2, 3, 4], unit="h")), "'odd' holds durations"),
        (with_column(["1.2k", "3M", "4k", "950"]), "It mixes units ('k', 'M')"),
        (with_column([1j, 2, 3, 4]), "'odd' holds complex"),
        (with_column([[1], [2], [3], [4]]), "'odd' holds lists"),
        ((np.array([1, np.inf]), np.array([1.0, 2])), "infinite in row 1"),
        ((X, ["a", "b", "a", "b"]), "y must hold numbers"),
        ((X, Y[:3]), "4 rows but y has 3 values"),
        ((X.to_numpy().T, Y), "np.transpose(data)"),
        ((Y, X), "y must be one column"),
        ((X, Y.sort_values()), "different pandas indexes"),
        (({"a": X["hour"], "y": Y[::-1]}, "y"), "different pandas indexes"),
        (([[1, 2], [3]], [1, 2]), "rows must be of one length"),
        ((TABLE, Y), "x=['hour', 'rain']"),
        ((TABLE, Y.to_numpy()), "y comes from column 'minutes'"),
        ((TABLE, np.log(Y)), "y comes from column 'minutes'"),
        ((TABLE.to_numpy(), Y.to_numpy()), "y comes from column 2"),
        ((TABLE, "minutes", ["hour", "minutes"]), "both y and in x"),
        ((TABLE, "minutes", TABLE["hour"]), "x must be a column name"),
        ((TABLE, "minutes", X), "x must be a column name"),
        ((TABLE, "minutes", [], False), "nothing to fit"),
        ((TABLE, "minutes", None, "no"), "intercept must be True or False"),
        ((TABLE, None), "y is missing"),
        ((TABLE[:0], "minutes"), "no rows"),
        ((TABLE.assign(hour=np.nan), "minutes", "hour"), "'hour' is missing in 4 of 4 rows"),
        (({"name": list("abcdefgh")}, range(8)), "looks like a name or an ID"),
        (("trips.csv", "minutes"), "pd.read_csv(path)"),
        ((np.zeros((4, 2, 2)), Y), "shape (4, 2, 2)"),
        ((scipy.sparse.eye(4), Y), "data.toarray()"),
        ((pl.LazyFrame({"y": [1]}), "y"), "data.collect()"),
    ],
)
def test_bad_input_is_explained(arguments, message):
    with pytest.raises((ValueError, TypeError), match=re.escape(message)):
        read_problem(*arguments)


@pytest.mark.parametrize(
    ("values", "line", "mended"),
    [
        (["1", "?", "?", "4"], 0, [1, 4]),
        ([1.5, "n/a", 2, 4], 0, [1.5, 2, 4]),
        (["$3,000", "$12.50", "($1,200)", "-$4"], 0, [3000, 12.5, -1200, -4]),
        (["25,4", "3", "1.200,5", "-0,5"], 0, [25.4, 3, 1200.5, -0.5]),
        (["12%", "12%", "7.5%", "7.5%"], 0, [12, 12, 7.5, 7.5]),
        (["12 kg", "3 kg", "3 kg", "5 kg"], 0, [12, 3, 3, 5]),
        (["12 m2", "3 m2", "3 m2", "5.5 m2"], 0, [12, 3, 3, 5.5]),
        (["1e3 kg", "3 kg", "?", "5 kg"], 0, [1000, 3, 5]),
        (["60 km/h", "-", "3 km/h", "5 km/h"], 0, [60, 3, 5]),
        (["1 year", "2 years", "3 years", "3 years"], 0, [1, 2, 3, 3]),
        (["1,200", "3,400", "12", "7"], 0, [1200, 3400, 12, 7]),
        (["1,200", "3,400", "12", "7"], 1, [1.2, 3.4, 12, 7]),
        (["1 200,5", "−3,5", "12", "7"], 0, [1200.5, -3.5, 12, 7]),
        ([1.5, "$2", 3, "$4"], 0, [1.5, 2, 3, 4]),
        (["02139", "10001", "02139", "10001"], 0, [2139, 10001, 2139, 10001]),
        (["0", "3+", "0", "3+"], -1, [0, 1, 0, 1]),
        (["Mon", "mon", "Tue.", "Tue"], 0, [0, 0, 1, 1]),
        ([2, np.inf, 3, 4], 0, [2, 3, 4]),
    ],
)
def test_the_line_in_the_message_mends_the_column(values, line, mended):
    data, y = with_column(values)
    with pytest.raises(ValueError, match="Column 'odd'") as error:
        read_problem(data, y)
    exec(re.findall(r"data\['odd'\] = .*", str(error.value))[line], {"data": data, **globals()})
    assert read_problem(data, y, "odd").features[:, 0].tolist() == mended


@pytest.mark.parametrize(
    ("values", "days"),
    [
        (["01/02/2024", "02/02/2024"], [[0, 31], [0, 1]]),
        (["01/02/2024", "13/02/2024"], [[0, 12]]),
        (["2024-02-01", "2024-02-03"], [[0, 2]]),
        (["Jan 6, 2025", "7 Jan 2025"], [[0, 1]]),
        (pd.period_range("2024-01", periods=2, freq="M"), [[0, 31]]),
        (["31/31/2024", "32/31/2024"], []),
    ],
)
def test_each_way_to_read_the_dates_is_offered_if_it_works(values, days):
    data, found = pd.DataFrame({"when": values, "y": [1, 2]}), []
    with pytest.raises(ValueError, match="holds dates") as error:
        read_problem(data, "y")
    for line in re.findall(r"dates = .*", str(error.value)):
        exec(line, {"data": data, "pd": pd})
        found.append(data["days"].tolist())
    assert found == days


def test_huge_designs_are_refused_before_they_are_allocated():
    wide = np.broadcast_to(2.0, (3_000_000, 100))
    levels = {"shop": pd.Categorical(np.arange(40_000) % 10_000), "y": np.arange(40_000)}
    tracemalloc.start()
    try:
        for arguments in (wide, wide[:, 0]), (wide, 0), (levels, "y"):
            with pytest.raises(ValueError, match="limit of 200 million cells"):
                read_problem(*arguments)
        assert tracemalloc.get_traced_memory()[1] < 20e6
    finally:
        tracemalloc.stop()
