"""A small demo whose lesson uses everything that a step can do."""

import numpy as np
import plotly.graph_objects as go

from lindemo import live

X = np.linspace(0, 10, 30)
Y = 2 + 0.5 * X + np.random.default_rng(0).normal(0, 0.7, 30)
SLOPE, HEIGHT = np.polyfit(X, Y, 1)
BEST = np.mean((Y - HEIGHT - SLOPE * X) ** 2)


def sample_demo(wide=False):
    height, slope = live.Slider("height", -2, 8, value=1), live.Slider("slope", -1, 2, value=0)
    mse = np.mean((Y - height - slope * X) ** 2)
    line = live.moving(go.Scatter(x=X, mode="lines", name="your line"), y=height + slope * X)
    best = go.Scatter(x=X, y=HEIGHT + SLOPE * X, mode="lines", name="best", visible=False)
    best.line.color = "#00c000"
    data = go.Scatter(x=X, y=Y, mode="markers", name="rows")
    misses = live.moving(go.Scatter(x=X, mode="markers"), y=Y - height - slope * X)
    steps = [
        live.Step("Each dot is one of 30 simulated rows. We want a line that runs through them."),
        live.Step(
            ("This flat line predicts ", height, " for everyone, and its MSE is ", mse, "."),
            show=[line, "height", "mse"],
            point="mse",
            set={"height": 3},
            ask=live.Question(
                ["Lifting it by 1 lowers the MSE", "Lifting it by 1 raises the MSE"],
                answer=height + 0.5 > Y.mean(),
                why=("The MSE is now ", mse, ". It is least at the mean, ", Y.mean(), "."),
                set={"height": height + 1},
            ),
        ),
        live.Step(
            "Where will the best line be at x = 9?",
            ask=live.Guess("fit", 9, HEIGHT + 9 * SLOPE, "The dots rise.", only="y", show="best"),
        ),
        live.Step(
            "Now tilt your line too, until it is within 10% of the best MSE.",
            show=["slope", "misses"],
            hide="best",
            point=slope,
            task=live.Task(mse < 1.1 * BEST, {"height": HEIGHT, "slope": SLOPE}, "A close fit."),
        ),
        live.Step("That is least squares.", show=["status", "excess"]),
    ]
    return live.Demo(
        "Fit a line",
        [
            live.Panel([data, line, best], x="x", y="y", name="fit", weight=1.5),
            live.Panel([misses], x="x", y=dict(title="miss", range=[-7, 7]), name="misses"),
        ],
        controls=[
            height,
            slope,
            live.Button("reveal", "Reveal", [(height, HEIGHT), (slope, SLOPE)], seconds=1),
            live.Status((mse < 1.1 * BEST, "✓ Close."), otherwise="Move the line to the dots."),
        ],
        readouts=[
            live.Readout("mse", mse, label="MSE"),
            live.More("More", live.Readout("excess", mse / BEST - 1, format=".1%", small=True)),
        ],
        steps=steps,
        wide=wide,
    )
