"""The maths font. Without one, as on many phones, brackets do not grow around a matrix."""

import base64
import html
import importlib.metadata
import io
import re

from fontTools import subset
from fontTools.ttLib import TTFont

# Browsers swap a formula's letters for these italic ones, and draw roots from this sign.
_IMPLIED = [*range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C), *map(ord, "ℎ𝚤𝚥√")]
_COPYRIGHT_AND_LICENCE = [0, 1, 2, 13, 14]


def font_face(body: str) -> str:
    """Return CSS that embeds the glyphs of STIX Two Math which the HTML's formulas use."""
    formulas = "".join(re.findall(r"(?s)<math.*?</math>", body))
    if not formulas:
        return ""
    source = importlib.metadata.distribution("ziamath")
    with TTFont(source.locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")) as font:
        options = subset.Options(
            layout_features=["ssty", "dtls", "flac"], name_IDs=_COPYRIGHT_AND_LICENCE, hinting=False
        )
        subsetter = subset.Subsetter(options)
        subsetter.populate(text=html.unescape(formulas), unicodes=_IMPLIED)
        subsetter.subset(font)
        font.flavor, font.recalcTimestamp = "woff", False
        font.save(packed := io.BytesIO())
    url = f"data:font/woff;base64,{base64.b64encode(packed.getvalue()).decode()}"
    return f'@font-face {{ font-family: "Page Math"; src: url({url}); }}'
