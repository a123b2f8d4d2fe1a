"""The marker lines of a master notebook. Anything that is nearly a marker is an error."""

import re
from difflib import SequenceMatcher, get_close_matches

BOUNDARY = re.compile(r"[\s#=<!*-]*(BEGIN|END) (SOLUTION|HIDDEN TESTS)[\s#=>*-]*")
SOLUTION_LINE = re.compile(r"(.*\S)\s*#\s?SOLUTION\s*")
GRADE = re.compile(r"#+ GRADE ([A-Za-z]\w*): (\d+(?:\.\d+)?) points?\s*", re.ASCII)
NBVAL = re.compile(r"\s*#\s*(?:NBVAL_|PYTEST_VALIDATE_)\w+\s*$")

_PHRASES = [
    f"{verb}{noun}"
    for verb in ("BEGIN", "START", "END")
    for noun in ("SOLUTION", "HIDDENTESTS", "HIDDEN", "ANSWER")
]


def resembles_marker(line: str) -> bool:
    """Tell whether a line that is no marker was probably meant as one, ours or a grader's.

    >>> resembles_marker("### BEGIN SOLUTOIN"), resembles_marker("# Print the solution")
    (True, False)
    """
    if re.search(r"(BEGIN|END)[\s_]*(SOLUTION|HIDDEN)|#\s*(GRADE|SOLUTION|HIDDEN)\b", line):
        return True
    comment = line.rpartition("#")[2]
    if re.match(r"\W*solution\W*:", comment, re.IGNORECASE):
        return True
    words = [word for word in re.findall(r"[^\W\d_]+", comment) if word.lower() != "of"]
    if not words:
        return False
    if len(words) > 1 and words[0] in ("BEGIN", "END") and words[1].isupper():
        return True
    if re.fullmatch(r"\s*\w+ \w+: [\d.]+ points?\s*", comment) and _near(words[0], "GRADE", 0.6):
        return True
    if len(words) == 1 and words[0][0] in "Ss" and _near(words[0], "SOLUTION", 0.8):
        return "#" in line
    if len(words) > 4:
        return False
    if len(words) > 1 and words[0].upper() in ("BEGIN", "START", "END", "STOP"):
        return any(_near(words[1], noun, 0.65) for noun in ("SOLUTION", "SOLN", "HIDDEN"))
    if len(words) > 1 and words[-1].upper() in ("BEGIN", "START", "END", "BEGINS", "ENDS"):
        return any(_near(words[0], noun, 0.8) for noun in ("SOLUTION", "HIDDEN"))
    # Prose such as "the solution" is only a few letters from a marker, but is not in capitals.
    cutoff = 0.8 if comment.isupper() else 0.9
    return bool(get_close_matches("".join(words).upper(), _PHRASES, cutoff=cutoff))


def _near(word: str, target: str, cutoff: float) -> bool:
    return SequenceMatcher(None, word.upper(), target).ratio() >= cutoff
