"""The symbols that labels and equations use: w and h, θ and Ŷ, or β and ŷ."""

from dataclasses import dataclass

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True)
class Notation:
    """The symbols for the weights (`w`) and for the predictions (`h`)."""

    w: str
    h: str

    def weight(self, j: int) -> str:
        """Write weight number j: the intercept is 0, and the slopes always count from 1.

        >>> Notation("w", "h").weight(12)
        'w₁₂'
        """
        return self.w + str(j).translate(_SUBSCRIPTS)


_NOTATIONS = {"w": Notation("w", "h"), "theta": Notation("θ", "Ŷ"), "beta": Notation("β", "ŷ")}
_current = _NOTATIONS["w"]


def set_notation(name: str) -> None:
    """Choose "w" (h = Xw), "theta" (Ŷ = Xθ) or "beta" (ŷ = Xβ) for all that is made from now on.

    >>> set_notation("theta")
    >>> current().weight(1)
    'θ₁'
    >>> set_notation("w")
    """
    global _current
    if not isinstance(name, str) or name not in _NOTATIONS:
        raise ValueError(
            f'There is no notation {name!r}. Use set_notation("w"), set_notation("theta") or '
            'set_notation("beta").'
        )
    _current = _NOTATIONS[name]


def current() -> Notation:
    """Give the notation in use.

    >>> current().h
    'h'
    """
    return _current
