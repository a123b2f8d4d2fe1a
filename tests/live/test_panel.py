"""A panel reads traces as a plotly user writes them, or says how to mend them."""

import numpy as np
import pandas as pd
import plotly.express as px
import plotly.graph_objects as go
import pytest

from lindemo import live

X = np.linspace(0, 1, 5)
A = live.Slider("a", 0, 4, value=2)


def figure(*traces, **options):
    return live.Demo("Demo", [live.Panel(list(traces), **options)]).figure


@pytest.mark.parametrize("size", [{"marker_size": A}, {"marker": {"size": A}}])
def test_a_nested_property_is_set_and_its_neighbours_kept(size):
    trace = go.Scatter(x=X, y=X, marker_color="red", error_y_array=X)
    (drawn,) = figure(live.moving(trace, **size)).data
    assert (drawn.marker.size, drawn.marker.color) == (2, "red")
    np.testing.assert_array_equal(drawn.error_y.array, X)


def test_single_numbers_lists_and_series_are_coordinates():
    level, dot, listed, series = figure(
        dict(x=X, y=A),
        dict(x=A, y=A + 1),
        dict(y=[A, 0, 2 * A]),
        dict(x=pd.Series([1, None], index=[7, 3], dtype="Int64"), y=range(2)),
    ).data
    assert (list(level.y), list(dot.x), list(dot.y)) == ([2] * 5, [2], [3])
    assert (list(listed.x), list(listed.y)) == ([0, 1, 2], [2, 0, 4])
    np.testing.assert_array_equal(series.x, [1, np.nan])


def test_a_whole_figure_brings_its_traces_and_titles():
    table = pd.DataFrame({"hours": X, "marks": 2 * X, "group": list("aabbb")})
    whole = px.scatter(table, x="hours", y="marks", color="group")
    drawn = figure(whole, None, False, dict(x=X, y=A * X), y="score")
    assert [len(trace.x) for trace in drawn.data] == [2, 3, 5]
    assert (drawn.layout.xaxis.title.text, drawn.layout.yaxis.title.text) == ("hours", "score")
    assert live.Panel(whole).spec()["complete"]


def test_curves_with_no_colour_get_one_each():
    drawn = figure(*(live.moving(go.Scatter(x=X), y=k * A * X) for k in range(3)))
    assert len({trace.line.color for trace in drawn.data}) == 3


@pytest.mark.parametrize(
    ("traces", "message"),
    [
        (dict(x=X, y=A * X[:3], name="fit"), "'fit' .* 5 for x and 3 for y"),
        ([None, dict(x=X, y=X), dict(x=X, y=X, marker_size=X[:2])], "Trace 2 .* 2 for marker.size"),
        (dict(x=X, y=np.sin), r"y=sin\(x\)"),
        (dict(x="hours", y=X), r"table\['hours'\]"),
        (dict(x=X, y=A * np.ones((5, 2))), "a trace of its own"),
        (dict(type="surface", x=X, y=X[:3], z=np.ones((5, 3))), r"\(len\(y\), len\(x\)\)"),
        ([dict(x=X, y=X), dict(x=X, y=X, z=X)], "2D and 3D"),
        (A * X, "live.moving"),
        (dict(x=X, y=X, marker_sise=3), 'Did you mean "size"'),
    ],
)
def test_a_mistake_in_a_trace_is_named(traces, message):
    with pytest.raises((TypeError, ValueError), match=message):
        live.Panel(traces).spec()


@pytest.mark.parametrize(
    ("gesture", "message"),
    [
        (live.Drag(A, 0), "Use a Handle"),
        (live.Handle(0, A, changes=lambda rise: [(A, A + rise)], label="Lift"), "x, y and z"),
        ("drag", "Handle, Drag or Brush"),
    ],
)
def test_a_mistake_in_a_gesture_is_named(gesture, message):
    with pytest.raises((TypeError, ValueError), match=message):
        live.Panel(dict(x=X, y=X, z=X), gesture=gesture).spec()


def test_a_still_trace_joins_the_canvas_to_stay_above_a_moving_one():
    still = dict(x=X, y=X)
    assert live.Panel([still, dict(x=X, y=A * X), still]).spec()["painted"] == [False, True, True]


def test_points_beyond_the_axes_are_counted_at_the_edge():
    points = dict(x=X, y=A * X, mode="markers", mark_outside=True)
    demo = live.Demo("Demo", [live.Panel(points, y=dict(range=[-0.1, 2.1]))])
    assert not demo.figure.data[1].visible
    demo.a = 4
    edge = demo.figure.data[1]
    assert edge.visible and edge.name == "2 off the plot"
    assert np.isnan(edge.y[:3]).all() and np.all((edge.y[3:] > 2) & (edge.y[3:] < 2.1))
    assert len(figure(dict(x=X, y=X, mark_outside=True)).data) == 1


def test_a_dollar_is_escaped_only_where_mathjax_could_read_it():
    flat = figure(dict(x=X, y=X), x="<b>$</b>").layout
    scene = figure(dict(x=X, y=X, z=X), x="<b>$</b>").layout.scene
    assert flat.xaxis.title.text == "&lt;b&gt;&#36;&lt;/b&gt;"
    assert scene.xaxis.title.text == "&lt;b&gt;$&lt;/b&gt;"


def test_pieces_and_a_single_formula_are_one_live_text():
    pieces, number = figure(
        *(dict(x=1, y=A, mode="text", text=t) for t in [("a = ", A), A / 3])
    ).data
    assert (pieces.text, number.text) == ("a = 2.000", "0.6667")


def test_pieces_are_run_together_inside_a_pick_or_a_list():
    picked = dict(x=1, y=A, text=live.Pick(A > 1, ["low", ("a = ", A)]))
    listed = dict(x=[0, 1], y=A, text=["low", ("a = ", A)])
    assert [t.text for t in figure(picked, listed).data] == ["a = 2.000", ("low", "a = 2.000")]


def test_a_mask_keeps_its_colours_when_every_point_is_on_one_side():
    (drawn,) = figure(dict(x=X, y=X, marker_color=X > A, marker_colorscale=["blue", "red"])).data
    assert (drawn.marker.cmin, drawn.marker.cmax) == (0, 1)


@pytest.mark.parametrize(
    ("trace", "options", "mend"),
    [
        ({"mode": "line"}, {}, '"lines"'),
        ({"line_color": "bleu"}, {}, "'bleu' as its line.color"),
        ({"marker_color": "region"}, {}, "a number for each point"),
        ({}, {"y": [0, 10]}, "range="),
        ({}, {"x": pd.Series(X)}, "Data goes in a trace"),
        ({}, {"gesture": live.Handle(1, A, changes=[(A, 1)], label="Lift")}, "lambda rise"),
        ({}, {"gesture": live.Drag(live.Points("xs", X), X[:2])}, "a y for each x"),
        ({}, {"gesture": live.Brush(live.Selection("some", 3), X)}, "len"),
    ],
)
def test_a_slip_that_would_draw_a_wrong_picture_gets_the_mend(trace, options, mend):
    with pytest.raises((TypeError, ValueError), match=mend):
        live.Panel(dict(x=X, y=A * X, **trace), **options).spec()
