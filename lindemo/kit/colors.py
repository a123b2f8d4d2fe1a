"""One colour for one thing, in every demo.

The hues are Okabe and Ito's, which colour-blind viewers can tell apart, at a lightness that shows
on both light and dark pages. Line style backs them: the model is solid, the optimum dashed.
"""

DATA = "#7f8a9b"
MODEL = "#1f83d0"
OPTIMUM = "#009e73"
RESIDUAL = "#d55e00"
#: Residuals of points that lie below a surface, where a flat picture would not show it.
RESIDUAL_BELOW = "#c263a0"
#: Whatever is picked out: selected points, held-out rows, a second model.
ACCENT = "#d99400"
#: Contours, diagonals and other lines to read against.
GUIDE = "#949ca8"
#: For several models or weights in one plot, each with the dash of the same position.
SERIES = (MODEL, ACCENT, RESIDUAL_BELOW, OPTIMUM, RESIDUAL, "#56b4e9")
DASHES = ("solid", "dash", "dot", "dashdot")


def wash(color: str, opacity: float = 0.15) -> str:
    """Return a see-through form of a colour, for fills.

    >>> wash("#d55e00")
    'rgba(213,94,0,0.15)'
    """
    red, green, blue = bytes.fromhex(color[1:])
    return f"rgba({red},{green},{blue},{opacity})"
