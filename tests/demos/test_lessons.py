"""Every shipped lesson, walked on its own data and on every awkward table."""

import re

import numpy as np
import pytest

from lindemo import live
from tests import awkward, catalog

NOT_A_NUMBER = re.compile(r"\b(nan|inf|None|undefined)\b|∞|\bNaN\b")


def problems(demo):
    """List what is wrong with a demo's lesson, whatever its table."""
    visits = live.rehearse(demo)
    found = []
    if not 4 <= len(visits) <= 7:
        found.append(f"it has {len(visits)} steps")
    if not any(visit.step.ask for visit in visits):
        found.append("it asks for no prediction")
    if not any(visit.step.task for visit in visits):
        found.append("it sets no task")
    if len(visits[0].controls) > 1:
        found.append(f"it starts with the controls {visits[0].controls}")
    for number, visit in enumerate(visits, 1):
        found += [f"step {number} {problem}" for problem in _problems_in(visit)]
    return found


def _problems_in(visit):
    for text in [visit.text, *visit.options, visit.why, visit.praise]:
        # A live NaN is written as a lone dash, which a dash within a word or a range is not.
        if NOT_A_NUMBER.search(text) or re.search(r"(?<!\w)–(?!\w)", text):
            yield f"says {text!r}"
    if not visit.text.strip() or (visit.step.ask and not visit.why.strip()):
        yield "has an empty text"
    if len(set(visit.options)) < len(visit.options):
        yield f"has options that read alike: {visit.options}"
    if visit.options and visit.answer not in range(len(visit.options)):
        yield f"marks {visit.answer} as right"
    truth = visit.answer if isinstance(visit.answer, tuple) else ()
    if not np.isfinite([at for at in truth if at is not None]).all():
        yield f"puts the truth at {truth}"
    if visit.done is False:
        yield "is not done after Show me"


@pytest.mark.parametrize("name", catalog.DEMOS)
def test_on_its_own_data_each_demo_has_a_sound_lesson_with_something_left_to_do(name):
    demo = catalog.DEMOS[name]()
    assert demo.steps, "it has no lesson"
    assert problems(demo) == []
    assert [visit.text for visit in live.rehearse(demo) if visit.done_at_first] == []


@pytest.mark.thorough
@pytest.mark.parametrize("table", awkward.TABLES)
@pytest.mark.parametrize("name", catalog.DEMOS)
def test_on_an_awkward_table_each_lesson_is_sound(name, table):
    assert problems(catalog.build(name, *awkward.TABLES[table]())) == []


def test_a_faulty_lesson_is_caught():
    a, b = live.Slider("a", 0, 1, value=0), live.Slider("b", 0, 1)
    steps = [
        live.Step(("The ratio is ", a / a, "."), show=[a, b]),
        live.Step("Go far.", task=live.Task(a > 2, {"a": 1})),
    ]
    assert problems(live.Demo("Faulty", controls=[a, b], steps=steps)) == [
        "it has 2 steps",
        "it asks for no prediction",
        "it starts with the controls ['a', 'b']",
        "step 1 says 'The ratio is –.'",
        "step 2 is not done after Show me",
    ]
