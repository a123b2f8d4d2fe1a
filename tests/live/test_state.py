import json
import os
import subprocess
import sys
import threading

import numpy as np
import pytest

from lindemo import live
from tests.catalog import DEMOS


def every_kind():
    a = live.Slider("a", 0, 1)
    choices = [live.Choice("pair", [(0, 1), (1, 2)]), live.Choice("depth", [1, 2, np.inf])]
    others = [live.Points("heights", [1, 2]), live.Selection("chosen", 4), live.Trail("path", a, 5)]
    values = {f"{control.name}_now": control for control in others}
    return live.Demo("All", controls=[a, *choices, live.Toggle("on")], values=values)


def test_state_goes_through_json_by_value():
    demo, other = every_kind(), every_kind()
    demo.set(a=0.25, pair=(1, 2), depth=np.inf, on=True, heights=[3, 4], chosen=[3, 1])
    state = json.loads(json.dumps(demo.state, allow_nan=False))
    assert state == demo.state
    assert state == dict(
        a=0.25, pair="(1, 2)", depth="inf", on=True, heights=[3, 4], chosen=[1, 3], path=[0.5, 0.25]
    )
    other.state = state
    assert (other.state, other.pair, other.depth) == (state, (1, 2), np.inf)
    other.state = {"depth": 2}
    assert other.state == {**state, "depth": 2}


@pytest.mark.parametrize(
    ("state", "message"),
    [
        ({"a": 0.9, "b": 1}, "from another demo: it sets 'b'"),
        ({"a": 0.9, "pair": "(5, 5)"}, "pair must be one of"),
        ({"a": 0.9, "heights": [1]}, "2 finite numbers"),
        ({"a": 0.9, "chosen": 3}, "chosen"),
        ('{"a": 0.9}', "must be a dict"),
    ],
)
def test_a_bad_state_is_refused_whole(state, message):
    demo = every_kind()
    with pytest.raises((TypeError, ValueError), match=message):
        demo.state = state
    assert demo.state == every_kind().state


def test_a_demos_own_names_hide_state_and_steps():
    steps = live.Slider("steps", 1, 9, 1)
    demo = live.Demo("Own", readouts=[live.Readout("state", 2 * steps)])
    demo.steps = 4
    assert (demo.steps, demo.state) == (4, 8)
    assert every_kind().state["a"] == 0.5


@pytest.mark.thorough
def test_every_demo_has_the_same_names_in_a_new_process():
    """Or Restore and links would not find their demos on another day."""
    code = (
        "from tests.catalog import DEMOS\n"
        "for make in DEMOS.values(): print(make().snapshot()['spec']['keeping'])"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": seed}, text=True
        ).splitlines()
        for seed in "12"
    )
    assert first == second and len(set(first)) == len(DEMOS)


def kernel_demo(function):
    out = live.in_kernel(function, live.Slider("a", 0, 9, 1, value=1))
    return live.Demo("Kernel", readouts=[live.Readout("out", out)])


def test_a_late_answer_does_not_replace_a_newer_one():
    began, go = threading.Event(), threading.Event()

    def slow(a):
        if a == 5:
            began.set()
            go.wait()
        return a

    demo = kernel_demo(slow)
    subshell = threading.Thread(target=demo.set_state, args=[{"a": 5}])
    subshell.start()
    began.wait()
    demo.a = 2
    go.set()
    subshell.join()
    assert (demo.a, demo.get_state()["_answers"][0]["at"]) == (2, (2,))


def test_a_value_from_the_page_that_is_refused_is_put_right_there():
    demo, sent = kernel_demo(float), []
    demo._send = lambda message, buffers=None: sent.append(message)
    with pytest.raises(ValueError, match="whole number"):
        demo.set_state({"a": 2.5})
    assert (sent[-1]["method"], sent[-1]["state"]) == ("update", {"a": 1})
