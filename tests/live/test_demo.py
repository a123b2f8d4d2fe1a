import gc
import json
import weakref

import ipywidgets
import numpy as np
import plotly.graph_objects as go
import pytest

from lindemo import live

X = np.linspace(0, 1, 5)


def line_demo(name="line"):
    slope = live.Slider("slope", 0, 2, value=1)
    kind = live.Choice("kind", ["up", "down"])
    y = slope * X * np.where(kind == "down", -1, 1)
    traces = [go.Scatter(x=X, y=X**2), live.moving(go.Scatter(x=X, mode="lines", name=name), y=y)]
    return live.Demo(
        "A line",
        [live.Panel(traces, x=name, y="y"), live.Panel([dict(type="scatter3d", x=X, y=X, z=y)])],
        readouts=[
            live.Readout("top", y[-1], format=".2f"),
            live.Button("flat", "Flat", [(slope, 0)]),
        ],
    )


def test_controls_are_traits_that_link_and_can_be_observed():
    demo, stock, seen = line_demo(), ipywidgets.FloatSlider(min=-9, max=9), []
    ipywidgets.link((demo, "slope"), (stock, "value"))
    demo.observe(lambda change: seen.append(change["new"]), "slope")
    stock.value = 5.125
    demo.kind = "down"
    assert (demo.slope, demo.top, seen) == (5.125, -5.125, [5.125])
    demo.flat()
    assert stock.value == 0
    demo.reset()
    assert (demo.slope, demo.kind) == (1, "up")
    assert isinstance(ipywidgets.VBox([demo]).children[0], ipywidgets.DOMWidget)


@pytest.mark.parametrize("bad", [np.nan, np.inf, "3", None, [1, 2], 1j])
def test_a_bad_value_is_refused_and_changes_nothing(bad):
    demo = line_demo()
    with pytest.raises(ValueError, match="slope must be a finite number"):
        demo.slope = bad
    with pytest.raises(ValueError, match="slope"):
        demo.set(kind="down", slope=bad)
    assert (demo.slope, demo.kind) == (1, "up")


def test_slips_are_named():
    demo = line_demo()
    with pytest.raises(AttributeError, match="Did you mean 'slope'"):
        demo.slop = 1
    with pytest.raises(AttributeError, match="follows from the controls"):
        demo.top = 1
    with pytest.raises(ValueError, match="must be one of"):
        demo.kind = "sideways"
    with pytest.raises(ValueError, match="named 'a'"):
        live.Demo("Twice", values={"sum": live.Slider("a", 0, 1) + live.Slider("a", 0, 2)})
    with pytest.raises(ValueError, match="'layout' already means"):
        live.Demo("Taken", controls=[live.Slider("layout", 0, 1)])
    with pytest.raises(ValueError, match="low < high"):
        live.Slider("a", 1, 1)


def test_the_summary_is_short_and_rounded():
    demo = line_demo()
    demo.slope = 1 / 3
    assert repr(demo) == "A line\nslope = 0.3333, kind = up\ntop: 0.33"


def test_the_figure_holds_the_present_state_on_axes_that_hold_still():
    demo = line_demo()
    before = demo.figure
    demo.slope = 7
    figure = demo.figure
    assert type(figure) is go.Figure
    np.testing.assert_allclose(figure.data[1].y, 7 * X)
    np.testing.assert_allclose(figure.data[2].z, 7 * X)
    assert figure.layout.yaxis.range == before.layout.yaxis.range
    assert figure.layout.xaxis.domain[1] < figure.layout.scene.domain.x[0]


def test_names_reach_plotly_as_text():
    figure = line_demo("<a href='x'>$1 & $2</a>").figure
    escaped = "&lt;a href='x'&gt;&#36;1 &amp; &#36;2&lt;/a&gt;"
    assert figure.data[1].name == figure.layout.xaxis.title.text == escaped


@pytest.mark.parametrize(
    ("style", "painted"),
    [
        ({}, True),
        ({"line_shape": "hv"}, False),
        ({"fill": "tozeroy"}, False),
        ({"marker_color": X}, True),
    ],
)
def test_the_canvas_takes_only_traces_that_it_draws_as_plotly_would(style, painted):
    trace = live.moving(go.Scatter(x=X, **style), y=live.Slider("a", 0, 1) * X)
    assert live.Panel([trace]).spec()["painted"] == [painted]


def test_a_trail_follows_changes_made_in_python():
    a, b = live.Slider("a", 0, 9, value=0), live.Slider("b", 0, 9, value=0)
    demo = live.Demo("Trail", values={"path": live.Trail("trail", [a, b], 3)})
    demo.set(a=1, b=2)
    np.testing.assert_equal(demo.path, [[0, 0], [1, 2], [np.nan, np.nan]])
    demo.a, demo.b = 3, 4
    assert demo.path.tolist() == [[1, 2], [3, 2], [3, 4]]
    demo.reset()
    assert demo.trail == (0, 0)


def test_the_state_is_plain_json_without_plotly_js():
    assert len(json.dumps(line_demo().get_state(), allow_nan=False)) < 20_000


def test_close_frees_the_demo():
    demo = line_demo()
    layout, reference = demo.layout, weakref.ref(demo)
    demo.close()
    del demo
    gc.collect()
    assert reference() is None and layout.comm is None


def test_an_export_computes_modest_kernel_controls_ahead_and_disables_others():
    few, many = live.Choice("few", range(5)), live.Slider("many", 0, 1)
    readouts = [live.Readout(c.name + "_text", live.in_kernel(float, c)) for c in (few, many)]
    snapshot = live.Demo("Kernel", readouts=readouts).snapshot()
    assert [len(answers) for answers in snapshot["answers"]] == [5, 1]
    assert list(snapshot["disabled"]) == ["many"]


def test_to_html_replaces_its_own_page_but_never_an_edited_one(tmp_path):
    demo, path = line_demo(), tmp_path / "new" / "demo.html"
    first = demo.to_html(path).read_bytes()
    demo.slope = 2
    edited = demo.to_html(path).read_bytes().replace(b"<title>", b"<title>Mine: ")
    assert path.read_bytes() != first
    path.write_bytes(edited)
    with pytest.raises(FileExistsError, match="overwrite=True"):
        demo.to_html(path)
    assert path.read_bytes() == edited
    assert demo.to_html(path, overwrite=True).read_bytes() != edited
    assert [each.name for each in path.parent.iterdir()] == ["demo.html"]
