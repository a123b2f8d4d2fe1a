from lindemo.course.saving import STATE, VIEW, carry_over, share_carriers

OLD, GONE, NEW, OLD_BUNDLE, NEW_BUNDLE, LAYOUT = (letter * 32 for letter in "abcdef")
BUNDLE = {"state": {"script": "front end", "plotly": "plotly.js"}}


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


def test_demos_from_two_sessions_share_the_fuller_bundle():
    empty = {"state": {**BUNDLE["state"], "plotly": ""}}
    now = notebook([OLD, NEW], saved := {NEW: demo(3, NEW_BUNDLE), NEW_BUNDLE: empty})
    carry_over(now, earlier())
    share_carriers(now)
    assert set(saved) == {OLD, NEW, OLD_BUNDLE, LAYOUT}
    assert [saved[OLD], saved[NEW]] == [demo(1, OLD_BUNDLE), demo(3, OLD_BUNDLE)]


def test_another_versions_bundle_is_kept_only_while_a_demo_uses_it():
    newer = {"state": {**BUNDLE["state"], "script": "another"}}
    saved = {
        OLD: demo(1, OLD_BUNDLE),
        OLD_BUNDLE: BUNDLE,
        NEW: demo(3, NEW_BUNDLE),
        NEW_BUNDLE: newer,
    }
    share_carriers(notebook([OLD, NEW], saved))
    assert len(saved) == 4
    del saved[OLD]
    share_carriers(notebook([NEW], saved))
    assert set(saved) == {NEW, NEW_BUNDLE}
