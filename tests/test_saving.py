from lindemo.course.saving import STATE, VIEW, carry_over

OLD, GONE, NEW, OLD_BUNDLE, NEW_BUNDLE, LAYOUT = (letter * 32 for letter in "abcdef")
BUNDLE = {"state": {"data": "plotly.js"}}


def notebook(shown, models):
    cells = [{"outputs": [{"data": {VIEW: {"model_id": each}}}]} for each in shown]
    return {"cells": cells, "metadata": {"widgets": {STATE: {"state": models}}}}


def demo(w0, bundle):
    return {"state": {"w0": w0, "_bundle": {"carrier": bundle}, "layout": f"IPY_MODEL_{LAYOUT}"}}


def earlier():
    models = {OLD: demo(1, OLD_BUNDLE), GONE: demo(2, OLD_BUNDLE), OLD_BUNDLE: BUNDLE}
    return notebook([OLD, GONE], {**models, LAYOUT: {"state": {}}})


def test_a_save_with_no_kernel_keeps_what_is_shown_and_drops_the_rest():
    carry_over(notebook([OLD], saved := {}), earlier())
    assert saved == {OLD: demo(1, OLD_BUNDLE), OLD_BUNDLE: BUNDLE, LAYOUT: {"state": {}}}


def test_demos_from_two_sessions_share_one_bundle():
    saved = {NEW: demo(3, NEW_BUNDLE), NEW_BUNDLE: BUNDLE}
    carry_over(notebook([OLD, GONE, NEW], saved), earlier())
    assert set(saved) == {OLD, GONE, NEW, NEW_BUNDLE, LAYOUT}
    assert [saved[each] for each in (OLD, GONE, NEW)] == [demo(w, NEW_BUNDLE) for w in (1, 2, 3)]
