import math

import numpy as np
import pytest

from lindemo import live

X = np.linspace(-1, 1, 5)


def demo_of(function, run=live.compute):
    a = live.Slider("a", -2, 2, value=1)
    return live.Demo("Test", readouts=[live.Readout("total", np.sum(run(function, a)))])


def branches(a):
    return a * X**2 if a > 0 else -3 * a * X**2


def swallows_the_refusal(a):
    try:
        return X**2 * (5 if a < -1.99 else a)
    except TypeError:
        return X**2 * a


def checks_the_type(a):
    return X**2 * (a if isinstance(a, float) else 1.0)


def fills_in_place(a):
    out = np.zeros(5)
    out += a * X**2
    return out


def reads_the_text(a):
    return X**2 * (0 if str(a) == "-2.0" else a)


def changes_an_alias(a):
    first = second = a * X**2
    second += 1
    return first


@pytest.mark.parametrize(
    ("function", "reason"),
    [
        (branches, "a Python `if`"),
        (swallows_the_refusal, "a Python `if`"),
        (checks_the_type, "other numbers"),
        (changes_an_alias, "in place"),
        (fills_in_place, "in place"),
        (reads_the_text, "text"),
        (lambda a: math.exp(a) * X**2, "Python number"),
        (lambda a: np.sinc(a * X), "sinc"),
    ],
)
def test_what_cannot_be_recorded_runs_in_the_kernel_and_never_freezes(function, reason):
    demo = demo_of(function)
    assert "a: " in demo.explain() and "kernel" in demo.explain() and reason in demo.explain()
    for a in (1.0, -2.0, 0.25, -0.5):
        demo.a = a
        assert demo.total == pytest.approx(np.sum(function(a)))


def test_what_can_be_recorded_runs_in_the_browser():
    demo = demo_of(lambda a: np.exp(a * X))
    demo.a = -0.7
    assert demo.explain() == "Every control runs in the browser."
    assert demo.total == pytest.approx(np.exp(-0.7 * X).sum())


def test_kernel_results_are_cached():
    seen = []
    demo = demo_of(lambda a: seen.append(a) or a, live.in_kernel)
    for a in (2, 1, 2, 0):
        demo.a = a
        assert demo.total == a
    assert seen == [1, 2, 0]


def test_an_error_is_reported_and_the_demo_recovers():
    demo = demo_of(math.log, live.in_kernel)
    demo.a = -1
    assert "ValueError" in demo.get_state()["_answers"][0]["error"]
    assert "ValueError" in repr(demo)
    with pytest.raises(ValueError):
        _ = demo.total
    demo.a = 2
    assert demo.total == math.log(2)


def test_a_result_that_changes_shape_is_an_error():
    demo = demo_of(lambda a: X[a > X])
    demo.a = -0.2
    with pytest.raises(ValueError, match="same shapes"):
        _ = demo.total


def test_tabulate_looks_up_every_combination_and_keeps_the_form_of_the_result():
    def function(word, count, double):
        return {"length": len(word) * count * (1 + double), "row": np.full(2, count)}

    word, count = live.Choice("word", ["a", "bcd"]), live.Choice("count", range(1, 4))
    demo = live.Demo("Test", values=live.tabulate(function, word, count, live.Toggle("double")))
    demo.set(word="bcd", count=2, double=True)
    assert (demo.length, demo.row.tolist()) == (12, [2, 2])
    assert "browser" in demo.explain()


def test_an_integer_slider_hands_over_integers():
    count = live.Slider("count", 1, 9, 1, value=3)
    demo = live.Demo("Test", values={"total": live.compute(lambda n: sum(range(n)), count)})
    demo.count = 5.0
    assert demo.total == 10
