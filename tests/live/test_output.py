"""What is sent to a page, and when."""

from types import SimpleNamespace

import ipywidgets
import pytest

import lindemo as ld
from lindemo import live
from lindemo.live import bundle, carrier, output, page
from tests.live.test_demo import line_demo


@pytest.fixture(autouse=True)
def nothing_chosen(monkeypatch):
    monkeypatch.setattr(output, "_chosen", {})
    monkeypatch.delenv("LINDEMO_OUTPUT", raising=False)


def no_plot():
    return live.Demo('"kind":"panel"', readouts=[live.Readout("b", live.Slider("a", 0, 1))])


def shown(demo):
    return demo._repr_mimebundle_()[0]


def test_the_notebook_overrules_the_environment_and_a_tool_overrules_both(monkeypatch):
    assert "text/html" not in shown(no_plot())
    monkeypatch.setenv("LINDEMO_OUTPUT", "static")
    assert set(shown(no_plot())) == {"text/html", "text/plain"}
    ld.set_output("widget")
    assert "text/html" not in shown(no_plot())
    output.insist("widget")
    ld.set_output("static")
    assert "text/html" not in shown(no_plot())


def test_an_unknown_output_is_named(monkeypatch):
    with pytest.raises(ValueError, match='"widget" or "static", not \'html\''):
        ld.set_output("html")
    monkeypatch.setenv("LINDEMO_OUTPUT", "yes")
    with pytest.raises(ValueError, match="LINDEMO_OUTPUT must be"):
        no_plot()


def test_a_static_demo_is_no_widget_until_a_box_needs_one():
    ld.set_output("static")
    demo = line_demo()
    demo.slope = 2
    assert '"slope":2.0' in shown(demo)["text/html"] and demo.comm is None
    assert ipywidgets.VBox([demo]).get_state()["children"] == [f"IPY_MODEL_{demo.comm.comm_id}"]


def test_plotly_goes_with_the_first_plot_and_again_if_its_cell_is_run_again(monkeypatch):
    ld.set_output("static")
    variables = {}
    shell = SimpleNamespace(user_ns=variables, push=lambda new, interactive: variables.update(new))
    monkeypatch.setattr(output, "get_ipython", lambda: shell)

    def holds_plotly(demo, cell, run):
        shell.parent_header = {"metadata": {"cellId": cell}, "msg_id": run}
        return bundle.packed_plotly() in shown(demo)["text/html"]

    demo = line_demo()
    assert not holds_plotly(no_plot(), "a", 1)
    runs = [("b", 2), ("b", 2), ("c", 3), ("b", 4), ("c", 5)]
    assert [holds_plotly(demo, *run) for run in runs] == [True, False, False, True, False]
    variables.clear()  # As Quarto does between renders.
    assert holds_plotly(demo, None, 6)


def test_a_page_holds_plotly_last_and_only_for_a_plot(tmp_path):
    assert no_plot().to_html(tmp_path / "a.html").stat().st_size < 400_000
    html = line_demo().to_html(tmp_path / "b.html").read_text("utf-8")
    parts = [bundle.front_end().version, '"title":"A line"', bundle.packed_plotly()]
    assert sorted(parts, key=html.index) == parts
    assert "<script" not in page.document("Prose", "<p>Only words.</p>")


@pytest.mark.parametrize("attended", [True, False])
def test_a_kernel_sends_plotly_unasked_only_if_no_page_can_ask(monkeypatch, attended):
    shell = SimpleNamespace(parent_header={"content": {"allow_stdin": attended}})
    monkeypatch.setattr(carrier, "get_ipython", lambda: shell)
    monkeypatch.setattr(carrier, "_carriers", [])
    line_demo()
    assert bool(carrier.carrier().plotly) != attended


def test_a_module_that_cannot_be_linked_is_named(monkeypatch, tmp_path):
    (tmp_path / "odd.js").write_text("export let count = 0;\n")
    monkeypatch.setattr(bundle, "FRONT_END", tmp_path)
    with pytest.raises(SyntaxError, match=r"odd\.js.*export let count"):
        bundle.link("odd")
