"""The same one-panel demo (points, fit, residual sticks, MSE), written well in each other tool."""

import ipywidgets
import numpy as np
import plotly.graph_objects as go


class Model:
    """A least-squares fit whose first slope the slider changes."""

    def __init__(self, table, columns):
        self.X, self.y = table[columns].to_numpy(), table["price"].to_numpy()
        self.solid = len(columns) == 2
        design = np.column_stack([np.ones(len(self.y)), self.X])
        self.w = np.linalg.lstsq(design, self.y)[0]
        self.ends = np.array([self.X.min(axis=0), self.X.max(axis=0)]).T
        self.slider = ipywidgets.FloatSlider(self.w[1], min=0, max=2 * self.w[1], step=1)

    def moving(self, slope):
        """Return the fit's heights, the sticks' heights and the title."""
        w = np.array([self.w[0], slope, *self.w[2:]])
        predicted = w[0] + self.X @ w[1:]
        fit = w[0] + slope * self.ends[0] + (w[2] * self.ends[1][:, None] if self.solid else 0)
        return fit, _sticks(self.y, predicted), f"MSE {np.mean((self.y - predicted) ** 2):.0f}"

    def figure(self, kind, slope):
        fit, sticks, title = self.moving(slope)
        names = "xyz" if self.solid else "xy"

        def scatter(*at, **style):
            trace = go.Scatter3d if self.solid else go.Scatter
            return trace(**dict(zip(names, at, strict=True)), hoverinfo="skip", **style)

        sheet = (
            go.Surface(x=self.ends[0], y=self.ends[-1], z=fit, showscale=False, opacity=0.4)
            if self.solid
            else scatter(self.ends[0], fit, mode="lines")
        )
        traces = [
            scatter(*self.X.T, self.y, mode="markers", marker_size=3),
            sheet,
            scatter(*(_sticks(x, x) for x in self.X.T), sticks, mode="lines", line_width=1),
        ]
        heights = dict(range=[self.y.min(), self.y.max()])
        axes = dict(scene_zaxis=heights) if self.solid else dict(yaxis=heights)
        margin = dict(l=40, r=10, t=40, b=30)
        # The size of the plot in lindemo's own demo.
        size = dict(width=540, height=400)
        layout = go.Layout(
            title=title, showlegend=False, uirevision=1, margin=margin, **size, **axes
        )
        return kind(traces, layout)


def _sticks(start, end):
    return np.column_stack([start, end, np.full(len(start), np.nan)]).ravel()


def figure_widget(table, columns):
    model = Model(table, columns)
    figure = model.figure(go.FigureWidget, model.slider.value)
    height = "z" if model.solid else "y"

    def update(change):
        with figure.batch_update():
            figure.data[1][height], figure.data[2][height], figure.layout.title.text = model.moving(
                change["new"]
            )

    model.slider.observe(update, "value")
    return ipywidgets.VBox([model.slider, figure])


def interact(table, columns):
    model = Model(table, columns)
    return ipywidgets.interactive(
        lambda slope: model.figure(go.Figure, slope).show(), slope=model.slider
    )


def bqplot(table, columns):
    import bqplot as bq

    model = Model(table, columns)
    x = model.X[:, 0]
    scales = dict(x=bq.LinearScale(), y=bq.LinearScale(min=model.y.min(), max=model.y.max()))
    fit, sticks, title = model.moving(model.slider.value)
    line = bq.Lines(x=model.ends[0], y=fit, scales=scales)
    residuals = bq.Lines(x=_sticks(x, x), y=sticks, scales=scales, stroke_width=1)
    figure = bq.Figure(
        marks=[bq.Scatter(x=x, y=model.y, scales=scales, default_size=9), line, residuals],
        axes=[bq.Axis(scale=scales["x"]), bq.Axis(scale=scales["y"], orientation="vertical")],
        title=title,
        layout=dict(width="540px", height="400px"),
    )

    def update(change):
        line.y, residuals.y, figure.title = model.moving(change["new"])

    model.slider.observe(update, "value")
    return ipywidgets.VBox([model.slider, figure])
