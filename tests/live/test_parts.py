import numpy as np
import plotly.graph_objects as go
import pytest

from lindemo import live
from lindemo.live.ranges import padded

A = live.Slider("a", -1, 1, value=0.5)


def lines(**parts):
    return repr(live.Demo("Title", **parts)).splitlines()[2:]


def test_a_status_shows_its_first_true_case():
    status = live.Status((A > 0.9, "✓ Top."), None, (A > 0, ("Up ", A)), otherwise="Down.")
    demo = live.Demo("Title", readouts=[status])
    for demo.a, text in [(1, "✓ Top."), (0.25, "Up 0.2500"), (-1, "Down.")]:
        assert repr(demo).splitlines()[-1] == text


def test_what_is_absent_or_invisible_is_left_out():
    folded = live.More("More", False, live.Readout("kept", A), live.Line("no", visible=A < 0))
    found = lines(readouts=[None, np.False_, [folded]], notes=[None, ("a is ", A, None)])
    assert found == ["kept: 0.5000", "a is 0.5000"]


def test_a_list_of_sentences_among_the_notes_is_not_run_together():
    found = lines(notes=[["One.", None, "Two."], [], ("Th", "ree."), ["a is ", A]])
    assert found == ["One.", "Two.", "Three.", "a is 0.5000"]


def test_one_part_or_note_needs_no_list():
    assert lines(readouts=live.Readout("r", A), notes="Drag it") == ["r: 0.5000", "Drag it"]


def test_by_default_each_control_is_on_show_once():
    b = live.Slider("b", 0, 1)
    demo = live.Demo("Title", [[A, live.Button("go", "Go", [(b, A)])]])
    assert [part["control"] for part in demo.snapshot()["spec"]["controls"]] == ["b"]


def test_noise_is_shown_as_zero():
    readouts = [live.Readout("small", A * 1e-17, noise=1e-12), live.Readout("big", A, noise=1e-12)]
    assert lines(readouts=readouts) == ["small: 0", "big: 0.5000"]


def test_a_button_sets_a_choice_by_value_or_by_its_index():
    size, loss = live.Choice("size", [1, 2, 3, 10]), live.Choice("loss", ["squared", "absolute"])
    chosen = live.Selection("chosen", 3)
    buttons = [
        live.Button("two", "Two", [(size, 2), (loss, "absolute"), (chosen, [0, 2])]),
        live.Button("quadruple", "Quadruple", [(size, 4 * size)]),
        live.Button("turn", "Turn", [(loss.index, 1 - loss.index)]),
    ]
    demo = live.Demo("Title", controls=[size, loss, *buttons])
    demo.two()
    assert (demo.size, demo.loss, demo.chosen) == (2, "absolute", (0, 2))
    demo.quadruple()
    demo.turn()
    assert (demo.size, demo.loss) == (10, "squared")


def test_a_choice_or_a_toggle_can_take_other_controls_along():
    rate, fast, kind = (
        live.Slider("rate", 0, 9),
        live.Toggle("fast"),
        live.Choice("kind", ["a", "b"]),
    )
    fast.on_change = lambda new: [(rate, np.where(new, 8, 1) + fast)]
    kind.on_change = lambda new: [(rate, 3 * (new == "b") + new.index)]
    demo = live.Demo("Title", controls=[rate, fast, kind])
    for name, value, expected in [("fast", True, 8), ("fast", False, 2), ("kind", "b", 4)]:
        demo.drag(name, value)
        assert (getattr(demo, name), demo.rate) == (value, expected)


@pytest.mark.parametrize(
    ("value", "format", "text"),
    [
        (0.256, ".1%", "25.6%"),
        (-0.0004, ".1%", "0.0%"),
        (0.125, ".2f", "0.12"),
        (-1.05e9, "x", "-1050000000"),
        (-1700000123.456789, "+r", "− 1700000123.45679"),
        (4802000000, "r", "4.802e9"),
        (1e6, "r", "1e6"),
        (999000, "r", "999000"),
        (4802000000, "x", "4802000000"),
        (1.5e-7, "x", "1.5e-7"),
        (3.04e9, ".3g", "3.04e9"),
    ],
)
def test_numbers_are_written_in_one_style(value, format, text):
    assert live.written(value, format) == text


def test_full_digits_read_back_as_the_number():
    values = np.random.default_rng(0).normal(size=200) * np.logspace(-30, 30, 200)
    np.testing.assert_allclose([float(live.written(v, "x")) for v in values], values, rtol=1e-14)


WORDS = live.Choice("words", ["up", "down"])


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: live.Readout(A, "mse"), r'name first: live.Readout\("mse", number\)'),
        (lambda: live.Readout("mse", A * np.ones(3)), "take a mean or a sum"),
        (lambda: live.Readout("mse", lambda: 1), "a number or a formula"),
        (lambda: live.Demo("T", readouts=[A + 1]), "readouts= takes parts.*live.Readout"),
        (lambda: live.Demo("T", [go.Scatter(y=[1])]), r"needs a panel.*live.Panel\("),
        (lambda: live.Demo("T", go.Figure()), r"needs a panel.*live.Panel\("),
        (lambda: live.Demo("T", controls=[live.Points("p", [1])]), "p has nothing to show"),
        (lambda: live.Demo([live.Line("x")]), "title first"),
        (lambda: live.Line("x", style="stauts"), "one of plain, note, code, status, not 'stauts'"),
        (lambda: live.Line(f"a is {live.Number(A)}"), "in place of an f-string"),
        (lambda: live.Number(A, "%.2f"), "format must be like"),
        (lambda: live.Status(A > 0, "Up."), "Status takes pairs"),
        (lambda: live.Status(("Up.", A > 0)), "condition must be one true or false"),
        (lambda: live.Table(["MSE", A]).spec(), "a list of rows"),
        (lambda: live.Meter([A], 1).spec(), "A Meter takes readouts"),
        (lambda: live.More(live.Line("x")), "label first"),
        (lambda: live.Button("go", [(A, 1)]), "a name, a label and changes"),
        (lambda: live.Button("go", "Go", (A, 1)).spec(), r"a pair .*\[\(slider, 0\)\]"),
        (lambda: live.Button("go", "Go", [(WORDS, 1)]).spec(), r"one of \['up', 'down'\], not 1"),
        (lambda: live.Button("go", "Go", [(WORDS, A)]).spec(), r"\(words.index, formula\)"),
        (lambda: live.Choice("n", range(101), value=7.2), r"101 options \(0, 1, …, 100\).* is 7\."),
        (lambda: live.Choice("n", "abc"), "a list of options"),
        (lambda: live.Slider(0, 1, 0.1), "name first"),
        (lambda: live.Slider("a", [0, 1], 0.1), "numbers for its ends"),
    ],
)
def test_an_authors_slip_gets_the_mend(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()


def test_what_makes_or_holds_a_part_is_told_from_one():
    class View:
        panel = None

        def readout(self): ...

    with pytest.raises(TypeError, match=r"Give its \.panel"):
        live.Demo("D", [View()])
    with pytest.raises(TypeError, match=r"Write readout\(\.\.\.\)"):
        live.Demo("D", readouts=[View().readout])
    with pytest.raises(TypeError, match=r"live\.evaluate"):
        padded(A * np.arange(3))
