"""The same one-panel demo (points, fit, residual sticks, MSE), written well in each other tool."""

import ipywidgets
import numpy as np
import plotly.graph_objects as go


class Model:
    """A least-squares fit whose first slope the slider changes."""

    def __init__(self, table, columns):
        self.X, self.y = table[columns].to_numpy(), table["price"].to_numpy()
        self.is_3d = len(columns) == 2
        design = np.column_stack([np.ones(len(self.y)), self.X])
        self.w = np.linalg.lstsq(design, self.y)[0]
        self.ends = np.array([self.X.min(axis=0), self.X.max(axis=0)]).T
        self.slider = ipywidgets.FloatSlider(self.w[1], min=0, max=2 * self.w[1], step=1)

    def moving(self, slope):
        """Return the fit's heights, the sticks' heights and the title."""
        w = np.array([self.w[0], slope, *self.w[2:]])
        predicted = w[0] + self.X @ w[1:]
        fit = w[0] + slope * self.ends[0] + (w[2] * self.ends[1][:, None] if self.is_3d else 0)
        return fit, _sticks(self.y, predicted), f"MSE {np.mean((self.y - predicted) ** 2):.0f}"

    def figure(self, kind, slope):
        fit, sticks, title = self.moving(slope)
        names = "xyz" if self.is_3d else "xy"

        def scatter(*at, **style):
            trace = go.Scatter3d if self.is_3d else go.Scatter
            return trace(**dict(zip(names, at, strict=True)), hoverinfo="skip", **style)

        sheet = (
            go.Surface(x=self.ends[0], y=self.ends[-1], z=fit, showscale=False, opacity=0.4)
            if self.is_3d
            else scatter(self.ends[0], fit, mode="lines")
        )
        traces = [
            scatter(*self.X.T, self.y, mode="markers", marker_size=3),
            sheet,
            scatter(*(_sticks(x, x) for x in self.X.T), sticks, mode="lines", line_width=1),
        ]
        heights = dict(range=[self.y.min(), self.y.max()])
        axes = dict(scene_zaxis=heights) if self.is_3d else dict(yaxis=heights)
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
    height = "z" if model.is_3d else "y"

    def update(change):
        with figure.batch_update():
            figure.data[1][height], figure.data[2][height], figure.layout.title.text = model.moving(
                change["new"]
            )

    model.slider.observe(update, "value")
    return ipywidgets.VBox([model.slider, figure])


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


def altair_page(table):
    """Return a line with no kernel behind it, as one file. Altair has no 3D."""
    import altair as alt

    model = Model(table, ["area"])
    w0, w1 = model.w.tolist()
    slope = alt.param("slope", w1, bind=alt.binding_range(min=0, max=2 * w1, step=1))
    base = alt.Chart(table[["area", "price"]]).transform_calculate(h=f"{w0} + slope * datum.area")
    heights = alt.Scale(domain=[model.y.min(), model.y.max()])
    base, y = base.encode(x="area"), alt.Y("price", scale=heights)
    ends = alt.Chart(alt.Data(values=[{"area": end} for end in model.ends[0].tolist()]))
    line = ends.transform_calculate(h=f"{w0} + slope * datum.area").mark_line(clip=True)
    mse = base.transform_calculate(square="pow(datum.price - datum.h, 2)").mark_text()
    chart = alt.layer(
        base.mark_circle(size=9).encode(y=y),
        base.mark_rule(clip=True).encode(y=y, y2="h:Q"),
        line.encode(x="area:Q", y="h:Q"),
        mse.encode(x=alt.value(60), y=alt.value(10), text="mean(square):Q"),
    )
    chart = chart.add_params(slope).properties(width=480, height=350)
    return chart.to_html(inline=True, embed_options={"renderer": "canvas", "actions": False})


def bokeh_page(table):
    """Return the same in Bokeh, which has no 3D either."""
    from bokeh import embed, layouts, models, plotting, resources

    model = Model(table, ["area"])
    (w0, w1), x = model.w.tolist(), model.X[:, 0]
    rows = models.ColumnDataSource(dict(x=x, y=model.y, h=w0 + w1 * x))
    ends = models.ColumnDataSource(dict(x=model.ends[0], y=w0 + w1 * model.ends[0]))
    plot = plotting.figure(
        width=540, height=400, y_range=(model.y.min(), model.y.max()), title="MSE"
    )
    plot.scatter("x", "y", source=rows, size=3)
    plot.segment("x", "y", "x", "h", source=rows)
    plot.line("x", "y", source=ends)
    update = """const {x, y, h} = rows.data; let total = 0;
    for (let i = 0; i < x.length; i++) total += (y[i] - (h[i] = w0 + cb_obj.value * x[i])) ** 2;
    ends.data.y = ends.data.x.map((at) => w0 + cb_obj.value * at);
    plot.title.text = `MSE ${Math.round(total / x.length)}`;
    rows.change.emit(); ends.change.emit();"""
    slider = models.Slider(start=0, end=2 * w1, value=w1, step=1, name="slope")
    names = dict(rows=rows, ends=ends, plot=plot, w0=w0)
    slider.js_on_change("value", models.CustomJS(args=names, code=update))
    return embed.file_html(layouts.column(slider, plot), resources.INLINE)
