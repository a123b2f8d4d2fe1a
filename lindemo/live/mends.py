"""What to write in place of code that the recorder cannot follow."""

COMPUTE = (
    "Put that code in a function and call live.compute(function, control, ...), which runs it in "
    "the kernel when it must."
)
ARRAY = (
    "In a plotly trace, write live.moving(go.Scatter(x=x), y=formula). For np.array([a, b]) or "
    "X @ [a, b], write live.array([a, b]); for table[i] or frame @ w, write live.array(table)[i] "
    "or live.array(frame) @ w. For other code, such as scipy's or scikit-learn's, write it in "
    "numpy or call live.compute(function, control, ...)."
)
MASK = (
    "A mask that moves would change an array's length, and np.where(mask, y, np.nan) keeps it: "
    "plots skip NaN, and so do np.nanmean, np.nanmedian and the like."
)
BRANCH = f"Use np.where, &, |, ~, np.minimum, np.maximum or np.max. Or: {COMPUTE}"
NUMBER = f"Use numpy's function: np.exp(a) for math.exp(a), np.floor(a) for int(a). Or: {COMPUTE}"
POSITION = (
    "For x[:k], write np.where(np.arange(len(x)) < k, x, np.nan); for items[k], "
    f"live.array(items)[k]; for a loop of k steps, live.iterate(step, start, 100)[k]. Or: {COMPUTE}"
)
TEXT = (
    'For text that follows it, give a tuple of pieces: ("a is ", a). To see its value now, call '
    "live.evaluate(a)."
)
WORDS = (
    'A formula holds numbers only. For one of several texts, write live.Pick(a > 0, ["no", "yes"]);'
    ' for two colours, marker_color=mask with marker_colorscale=["blue", "red"].'
)
KEY = (
    "Changes are pairs, [(slider, value)], and a step's `set` also takes names. To look a value up "
    "by a choice, write live.array(values)[choice.index]."
)
IN_PLACE = "Write w = w - step for w -= step, and h = np.maximum(h, 0) for out=h."

#: For numpy's functions that are not recorded, but have a near relative that is.
FUNCTIONS = {
    "linalg.pinv": f"For pinv(X) @ y, write np.linalg.lstsq(X, y)[0]. Or: {COMPUTE}",
    "linalg.matrix_power": f"Repeat `@`, or use live.iterate. Or: {COMPUTE}",
    "piecewise": "Use np.select or np.where.",
    "insert": "Join the pieces with np.hstack.",
    **dict.fromkeys(["einsum", "tensordot", "inner"], f"Use `@`, `*` and np.sum. Or: {COMPUTE}"),
    **dict.fromkeys(["nonzero", "flatnonzero", "argwhere", "compress", "extract"], MASK),
}
