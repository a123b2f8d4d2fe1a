import numpy as np
import pytest

from lindemo import live
from tests.sample_lesson import HEIGHT, SLOPE, Y, sample_demo


def test_parts_come_in_as_they_are_named_and_plots_are_there_unless_held_back():
    shown = [set(visit.shown) for visit in live.rehearse(sample_demo())]
    assert shown[0] == {"fit", "rows"}
    assert shown[1] - shown[0] == {"your line", "height", "mse"}
    assert shown[2] == shown[1]  # The best line waits for the guess, and is then hidden again.
    assert shown[3] - shown[2] == {"slope", "misses"}
    assert shown[4] - shown[3] == {"status", "excess"}


def test_an_answer_is_judged_as_asked_and_explained_as_it_turns_out():
    demo = sample_demo()
    _, question, guess, task, _ = live.rehearse(demo)
    before, after = (live.written(np.mean((Y - height) ** 2)) for height in (3, 4))
    assert question.text.endswith(f"its MSE is {before}.")
    assert question.answer == 0  # At 4, where the answer leaves the line, it would be 1.
    assert question.why.startswith(f"The MSE is now {after}.")
    assert guess.answer == pytest.approx((9, HEIGHT + 9 * SLOPE))
    assert (task.done_at_first, task.done) == (False, True)
    assert task.solved == pytest.approx({"height": HEIGHT, "slope": SLOPE})
    assert demo.height == 1


def test_an_instructor_can_drop_reword_and_add_steps():
    demo = sample_demo()
    first, *_, last = demo.steps
    own = live.Step(("Lifted: ", demo.formulas["mse"]), set={"height": demo.formulas["height"] + 1})
    assert demo.guide([own, None, first.reworded("Des points."), last]) is demo
    texts = [visit.text for visit in live.rehearse(demo)]
    assert texts == [f"Lifted: {live.written(np.mean((Y - 2) ** 2))}", "Des points.", last.text]
    assert demo.height == 2 and first.text != "Des points."
    assert demo.snapshot()["spec"]["step"] == 1


def test_what_a_dropped_step_brought_in_comes_with_the_next_that_is_kept():
    demo = sample_demo()
    whole = [visit.shown for visit in live.rehearse(demo)]
    first, _, _, task, last = demo.steps
    demo.guide([first, "Mine.", task.reworded("Tilt it."), last])
    assert [visit.shown for visit in live.rehearse(demo)] == [whole[0], whole[0], *whole[3:]]
    demo.guide(["All mine."])
    assert "mse" not in live.rehearse(demo)[0].shown


def test_what_only_a_lesson_shows_is_not_in_the_summary():
    a = live.Slider("a", 0, 1)
    secret = live.Row(live.Readout("secret", a + 41), visible=False)
    demo = live.Demo("D", readouts=[secret], steps=["Look.", live.Step("There.", show="secret")])
    assert "secret" not in repr(demo)
    assert [visit.shown for visit in live.rehearse(demo)] == [[], ["secret"]]


def test_an_invisible_trace_stays_hidden_unless_a_step_shows_it():
    traces = [dict(x=[0, 1], y=[0, 1], name=str(no), visible=no) for no in (np.False_, True)]
    demo = live.Demo("D", [live.Panel(traces)], steps=["Look."])
    assert live.rehearse(demo)[0].shown == ["True"]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (live.Step("", show="hieght"), "step 2 .* no part named 'hieght'. Did you mean 'height'"),
        (live.Step("", point="zzz"), "no part named 'zzz'. It has 'height', 'slope'"),
        (live.Step("", hide=live.Readout("stray", 1)), "Readout 'stray' is not among"),
        (live.Step("", set={"slop": 1}), "no control named 'slop'. Did you mean 'slope'"),
        (live.Step("", set={"slope": [1, 2]}), r"slope has the shape \(\)"),
        (live.Step(live.Slider("other", 0, 1)), "'other', which does not belong to this demo"),
        (live.Step("", ask=live.Guess("mse", y=1)), "needs one 2D panel"),
        (live.Step("", task=live.Task("mse < 1", {"slope": 1})), "done= must be one true or false"),
        (3, "a list of live.Step"),
    ],
)
def test_a_faulty_step_is_named_and_leaves_the_lesson_as_it_was(step, message):
    demo = sample_demo()
    with pytest.raises((TypeError, ValueError), match=message):
        demo.guide(["Fine.", step])
    assert len(demo.steps) == 5


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: live.Question(["a", "b"], answer=2), "from 0 to 1, not 2"),
        (lambda: live.Question("yes or no", answer=0), "a list of options"),
        (lambda: live.Guess("fit"), "give x=, y= or both"),
        (lambda: live.Guess("fit", y=1, only="x"), "only must be 'y'"),
        (lambda: live.Task(True, {}), "needs a solution"),
        (lambda: live.Step("", ask="Why?"), "takes a live.Question"),
        (lambda: live.Demo("No lesson").guide(), "has no lesson"),
    ],
)
def test_a_slip_in_writing_a_step_gets_the_mend(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()
