"""A lesson in the page, used by mouse, keyboard and clicker."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from lindemo import live
from tests.browser.driver import where
from tests.browser.test_hall import AXE
from tests.sample_lesson import HEIGHT, SLOPE, Y, sample_demo

GUESS, BEST_LINE = "#6246c4", "#00c000"
PLACES = """(el) => [...el.querySelectorAll(".ld-demo, .ld-card, .ld-way, .ld-stage, .ld-slider")]
  .map((each) => each.getBoundingClientRect())
  .map(({ left, top, width, height }) => [left, top + scrollY, width, height].map(Math.round))"""


@pytest.fixture
def still(new_page, exported):
    """Open a demo in a page whose glides end at once."""
    return lambda demo, **options: exported(demo, new_page(reduced_motion="reduce", **options))


def card(view):
    return view.root.locator("[data-guide-step]")


def choose(view, answer):
    view.root.locator(f'[data-answer="{answer}"]').click()
    view.frames()


def test_a_student_goes_through_a_lesson_and_nothing_moves(still):
    demo = sample_demo()
    view = still(demo)
    assert view.step == 0 and not len(where(view.picture(), BEST_LINE))
    view.press("guide")
    assert view.step == 1 and not view.root.locator("[data-control]:visible").count()
    assert view.root.locator(".ld-stage:visible").count() == 1
    places = view.root.evaluate(PLACES)

    view.press("next")
    question = live.rehearse(demo)[1]
    expect(card(view)).to_contain_text(question.text)
    assert view.value("height") == 3 and view.control("height").is_visible()
    assert view.root.locator(".ld-pointed").inner_text().startswith("MSE")
    assert question.why not in view.root.text_content()
    choose(view, 1)
    expect(card(view)).to_contain_text(f"Not quite. {question.why}")
    expect(card(view)).to_contain_text(question.text)  # Though the line has since moved.
    assert card(view).locator(".ld-right").get_attribute("data-answer") == "0"
    assert view.value("height") == 4

    view.press("next")
    assert not len(where(view.picture(), BEST_LINE))
    view.page.mouse.click(*view.pixel(3, 5))
    view.frames()
    guess, truth = re.search(r"guessed (\S+); it is (\S+)\.", card(view).inner_text()).groups()
    assert (float(guess), float(truth)) == pytest.approx((5, HEIGHT + 9 * SLOPE), abs=0.03)
    picture, corner = view.picture(), view.stage().bounding_box()
    pinned = np.subtract(view.pixel(9, 5), (corner["x"], corner["y"]))
    assert np.abs(where(picture, GUESS) - pinned).max(axis=1).min() < 2
    assert len(where(picture, BEST_LINE)) > 100

    view.press("next")
    expect(card(view)).not_to_contain_text("✓")
    view.type("height", round(HEIGHT, 2))
    view.type("slope", round(SLOPE, 2))
    expect(card(view)).to_contain_text("✓ A close fit.")
    view.press("next")
    assert view.value("slope") == round(SLOPE, 2)  # The student's own answer stands.
    expect(view.root.locator('[data-readout="excess"]')).to_be_visible()
    assert view.root.evaluate(PLACES) == places

    view.press("next")
    assert view.step == 0 and view.root.locator('[data-action="reveal"]').is_visible()


def test_a_question_is_judged_as_the_controls_stand(still):
    view = still(sample_demo().guide())
    view.press("next")
    view.type("height", 6)
    expect(card(view)).to_contain_text(f"its MSE is {live.written(np.mean((Y - 6) ** 2))}")
    choose(view, 1)
    expect(card(view)).to_contain_text("Correct.")


def test_back_restores_a_step_and_leaving_restores_the_students_work(exported):
    view = exported(sample_demo())
    height, slope = (view.root.locator(f'[data-box="{name}"]') for name in ("height", "slope"))
    view.type("slope", 1.5)
    for action in ("guide", "next", "next", "next"):  # Each within the last one's glide.
        view.tap(action)
    expect(height).to_have_value("4")
    expect(slope).to_have_value("0")
    view.press("show")
    expect(card(view)).to_contain_text("✓ A close fit.")
    view.press("next")
    view.press("back")
    expect(slope).to_have_value("0")
    expect(card(view)).not_to_contain_text("✓")
    view.tap("back")
    view.tap("back")
    expect(height).to_have_value("3")
    assert view.step == 2 and not view.control("slope").is_visible()
    view.press("guide")
    assert (view.step, view.value("height"), view.value("slope")) == (0, 1, 1.5)


def test_a_link_to_an_answered_question_opens_on_the_answer(exported):
    view = exported(sample_demo().guide())
    view.root.evaluate(  # A number that is being typed outlasts the step's glide.
        """(el) => {
          el.querySelector("[data-action=next]").click();
          el.querySelector("[data-box=height]").select();
          el.querySelector("[data-box=height]").focus();
          document.execCommand("insertText", false, "6");
        }"""
    )
    expect(view.control("height")).to_have_attribute("aria-valuetext", "3")
    view.page.keyboard.press("Enter")
    expect(card(view)).to_contain_text("predicts 6.000")
    question = card(view).locator(".ld-words").inner_text()
    view.root.evaluate(  # Link is pressed before the answer has played out.
        """(el) => ["[data-answer]", "[data-action=link]"]
          .forEach((button) => el.querySelector(button).click())"""
    )
    expect(view.root.locator('[data-box="height"]')).to_have_value("7")
    address = view.root.get_by_role("textbox", name="Link").input_value()

    view.page.goto("about:blank")
    view.page.goto(address)
    view.show()
    expect(card(view)).to_contain_text(question)
    expect(card(view)).to_contain_text(f"The MSE is now {live.written(np.mean((Y - 7) ** 2))}")
    assert card(view).locator(".ld-right").get_attribute("data-answer") == "1"
    view.press("next")
    assert view.value("height") == 7  # The answer's lift is not made twice.
    view.press("back")
    expect(view.root.locator('[data-box="height"]')).to_have_value("3")
    assert not card(view).locator(".ld-right").count()


def test_reset_starts_a_step_again_in_a_demo_that_opened_at_it(still):
    demo = sample_demo().guide([live.Step("Lift it.", show="height", set={"height": 3})])
    demo.height = 5
    view = still(demo)
    assert view.value("height") == 5
    view.press("reset")
    assert (view.step, view.value("height")) == (1, 3)


def test_the_keyboard_does_it_all_and_a_screen_reader_hears_it(still):
    view = still(sample_demo())
    keys, voice = view.page.keyboard, view.root.locator(".ld-card [aria-live]")
    view.root.locator('[data-action="guide"]').press("Enter")
    keys.press("Enter")
    expect(voice).to_contain_text("Step 2 of 5. This flat line")
    for key in ("Shift+Tab", "Shift+Tab", "Enter"):
        keys.press(key)
    expect(voice).to_contain_text("Not quite. The answer: Lifting it by 1 lowers the MSE. The MSE")
    for key in ("Tab", "Tab", "Enter"):
        keys.press(key)
    target = view.root.get_by_role("application", name="Your guess")
    target.focus()
    for key in ("ArrowUp", "ArrowUp"):
        keys.press(key)
    heard = target.text_content()
    keys.press("Enter")
    expect(voice).to_contain_text(f"You guessed {heard};")
    keys.press("Enter")
    assert view.step == 4


def test_a_clicker_drives_present_and_stops_at_each_answer(still):
    view = still(sample_demo(wide=True))
    view.page.keyboard.press("PageDown")
    assert view.step == 0
    view.press("present")
    view.page.wait_for_function("() => document.fullscreenElement")
    steps = []
    for key in ["PageDown"] * 7 + ["PageUp"]:
        view.page.keyboard.press(key)
        steps.append(view.step)
    assert steps == [1, 2, 2, 3, 3, 4, 5, 4]


def test_a_step_turns_the_camera_and_back_turns_it_back(still):
    cloud = dict(type="scatter3d", mode="markers", x=[0, 1, 2], y=[0, 1, 0], z=[1, 0, 2])
    steps = ["Three dots.", live.Step("From above.", camera={"eye": dict(x=0, y=0.1, z=2)})]
    view = still(live.Demo("Dots", [live.Panel([cloud])], steps=steps).guide())
    eye = "document.querySelector('.js-plotly-plot')._fullLayout.scene._scene.getCamera().eye"
    height = f"(({{ x, y, z }}) => z / Math.hypot(x, y, z))({eye})"
    first = view.page.evaluate(height)
    for action, z in [("next", 2 / np.hypot(0.1, 2)), ("back", first)]:
        view.press(action)
        view.page.wait_for_function(f"() => Math.abs({height} - {z}) < 1e-3")
    assert first < 0.9


def test_on_a_phone_a_tap_places_the_guess_with_the_question_in_view(still):
    view = still(sample_demo().guide(), viewport={"width": 390, "height": 844}, has_touch=True)
    view.press("next")
    view.press("next")
    for part in (card(view), view.stage(), view.control("height")):
        expect(part).to_be_in_viewport(ratio=0.99)
    view.page.touchscreen.tap(*view.pixel(9, HEIGHT + 9 * SLOPE))
    expect(card(view)).to_contain_text("✓ Very close.")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_each_kind_of_step_passes_an_accessibility_audit(still, scheme):
    if not AXE.exists():
        pytest.skip("the accessibility check needs axe-core: run `npm install`")
    view = still(sample_demo().guide(), color_scheme=scheme)
    view.page.evaluate(AXE.read_text("utf-8"))
    faults = []
    for selector in ["action=next", "answer='1'", "action=next", "action=next", "action=show"]:
        view.root.locator(f"[data-{selector}]").click()
        view.frames()
        found = view.root.evaluate("async (root) => (await axe.run(root)).violations")
        faults += [(each["id"], node["html"]) for each in found for node in each["nodes"]]
    assert faults == []
