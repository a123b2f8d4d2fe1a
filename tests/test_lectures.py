import nbformat
import numpy as np
import plotly.data
import pytest
import statsmodels.api as sm
from nbclient import NotebookClient
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeRegressor

import lindemo as ld
from lindemo.datasets import shipped

LINEAR, FITTING = "multiple-linear-regression", "fitting-linear-models"


def read(name):
    return nbformat.read(shipped("notebooks") / "lectures" / f"{name}.ipynb", as_version=4)


def printed(notebook):
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", ()))
    return "".join(output.get("text", "") for output in outputs)


def test_the_commute_figures():
    commute, both = ld.load_dataset("commute"), ["departure_hour", "day_of_month"]
    fits = [ld.fit_ols(commute, "minutes", both[:count]) for count in range(3)]
    assert fits[0].weights.tolist() == pytest.approx([73.18], abs=5e-3)
    assert fits[1].weights.tolist() == pytest.approx([142.448, -8.187], abs=5e-4)
    assert fits[2].weights.tolist() == pytest.approx([141.864, -8.2234, 0.05616], rel=1e-4)
    assert fits[2].predict([9.25, 26]) == pytest.approx([67.26], abs=5e-3)
    table = ld.compare_models({"line": both[:1], "plane": both}, commute, "minutes").table
    assert table["mse"].tolist() == pytest.approx([167.535, 97.047, 96.787], abs=5e-4)


@pytest.mark.parametrize(
    ("intercept", "weights", "mae", "rmse"),
    [
        (False, [0.16682271, -0.60333908], 4.814916851370774, 5.217264403053303),
        (True, [4.87661395, 0.34667351, -0.68472445], 1.5446935067491216, 1.9430914626104163),
    ],
)
def test_the_synthetic_figures(intercept, weights, mae, rmse):
    data = ld.load_dataset("synthetic")
    model = LinearRegression(fit_intercept=intercept).fit(data[["X0", "X1"]], data["Y"])
    demo = ld.evaluate_model(model, data, "Y")
    assert demo.weights == pytest.approx(weights, abs=5e-9)
    assert [demo.mae, demo.rmse, demo.mse] == pytest.approx([mae, rmse, rmse**2], rel=1e-12)


def test_the_answer_to_the_synthetic_lectures_open_question():
    data = ld.load_dataset("synthetic")
    data = data.assign(cos=np.cos(data.X0), sin=np.sin(data.X1), twist=data.X0 * data.X1)
    assert ld.fit_ols(data, "Y").mse == pytest.approx(0.03797870, abs=5e-9)


@pytest.mark.parametrize("name", [LINEAR, FITTING])
def test_every_demo_is_on_a_slide_after_a_question(name):
    cells = read(name).cells
    assert all(cell.metadata.slideshow.slide_type for cell in cells)
    demos = [j for j, cell in enumerate(cells) if "(Only text?" in str(cell.get("outputs"))]
    assert len(demos) >= 3
    assert all("**Predict:**" in cells[j - 1].source for j in demos)


@pytest.mark.parametrize(
    ("name", "line", "result"),
    [
        (LINEAR, 'df, y_name, new = {}, "tip ($)", {{"the bill": 20, "size": 2}}', "error: {:.3f}"),
        (FITTING, 'df, y_name, x_names = {}, "tip ($)", ["the bill", "size"]', "MSE {:.4f}"),
    ],
)
def test_one_line_swaps_in_another_table(name, line, result, tmp_path):
    tips = plotly.data.tips().rename(columns={"total_bill": "the bill", "tip": "tip ($)"})
    tips.loc[3, "the bill"] = np.nan
    tips.to_csv(tmp_path / "tips.csv", index=False)
    notebook = read(name)
    (cell,) = (cell for cell in notebook.cells if cell.id == "your-table")
    assert "\n" not in cell.source
    cell.source = line.format('pd.read_csv("tips.csv")')
    NotebookClient(notebook, store_widget_state=False).execute(cwd=tmp_path)

    rows = tips.dropna()
    oracle = sm.OLS(rows["tip ($)"], sm.add_constant(rows[["the bill", "size"]])).fit()
    assert result.format(np.mean(oracle.resid**2)) in printed(notebook)
    assert "Warning" not in printed(notebook)


def test_a_deeper_tree_keeps_gaining_on_its_own_rows_and_stops_gaining_on_others():
    depths = {"max_depth": range(1, 13)}
    demo = ld.evaluate_model(
        DecisionTreeRegressor(), ld.load_dataset("synthetic"), "Y", sliders=depths
    )
    errors = []
    for demo.max_depth in depths["max_depth"]:
        errors.append([demo.train_mse, demo.mse])
    training, held_out = np.transpose(errors)
    assert (np.diff(training) < 0).all() and held_out[-1] > 10 * training[-1]
    assert held_out[-1] > 0.9 * held_out[-3]
