"""The marker lines of a master notebook. Anything that is nearly a marker is an error."""

import re
from difflib import SequenceMatcher, get_close_matches

from nbformat import NotebookNode

BOUNDARY = re.compile(r"[\s#=<!*-]*(BEGIN|END) (SOLUTION|HIDDEN TESTS|MARK SCHEME)[\s#=>*-]*")
SOLUTION_LINE = re.compile(r"(.*\S)\s*#\s?SOLUTION\s*")
GRADE = re.compile(r"#+ GRADE ([^\W_][\w.-]*): (\d+(?:\.\d+)?) points?\s*", re.ASCII)
NBVAL = re.compile(r"\s*#\s*(?:NBVAL_|PYTEST_VALIDATE_)\w+\s*$")

#: What other tools would act on, and lindemo would otherwise hand to students as it stands.
_FOREIGN = {
    "otter-grader": r"(BEGIN|END) (QUESTION|PROMPT|TESTS|TEST CONFIG|IGNORE|PLUGIN|ASSIGNMENT)\b"
    r"|# ?(ASSIGNMENT CONFIG|SOLUTION NO PROMPT)|# (IGNORE|SEED)\s*$|^\s*```otter"
    r"|(?i:^\s*##\s*(hidden\s*)?(test|ignore)\s*##\s*$)|^#\s*(HIDDEN )?TEST\s*$",
    "nbgrader": r"^\s*#+\s*(HASHED )?AUTOTEST\b",
    "MyST": r"^\s*(```+|:::+)\s*\{solution",
    "Neuromatch": r"#\s*to_remove\b",
}
_SECRET_TAG = re.compile(
    r"solution|soln|^sol$|(?<!otter_)answer|hidden.?test|^hidden$|instructor|teacher|secret|private",
    re.IGNORECASE,
)
_PHRASES = [
    f"{verb}{noun}"
    for verb in ("BEGIN", "START", "END")
    for noun in ("SOLUTION", "HIDDENTESTS", "HIDDEN", "ANSWER")
]
_PREAMBLE = re.compile(
    r"(\W|_|title\b|(a|my|our|model|sample|example|reference|official|suggested|possible|show"
    r"|instructor'?s?|teacher'?s?|click|here|for|to see the)\b|(q|question|exercise) ?\d\w*)*",
    re.IGNORECASE,
)
_STAFF = r"(instructors?|teachers?|graders?|markers?|tutors?|staff|TAs?)"
_FOR_STAFF = re.compile(
    rf"(^|#)[\W_]*((for )?{_STAFF}[ -]only|(notes? (to|for)|for) (the )?{_STAFF}"
    rf"|{_STAFF}'?s? notes?|not for students)\s*($|[^\w\s',])",
    re.IGNORECASE,
)
_PLACEHOLDER = re.compile(r"\byour\b|\bhere\b|\.\.\.|…", re.IGNORECASE)


def foreign_owner(line: str) -> str | None:
    """Name the tool whose own syntax this line is, if it is one that lindemo does not read.

    >>> foreign_owner("## Hidden Test ##")
    'otter-grader'
    """
    return next((tool for tool, syntax in _FOREIGN.items() if re.search(syntax, line)), None)


def resembles_marker(line: str) -> bool:
    """Tell whether a line that is no marker was probably meant as one, ours or a grader's.

    >>> resembles_marker("### BEGIN SOLUTOIN"), resembles_marker("# end of section")
    (True, False)
    """
    if re.search(r"(BEGIN|END)[\s_]*(SOLUTION|HIDDEN)|#\s*(GRADE|SOLUTION|HIDDEN)\b", line):
        return True
    comment = line.rpartition("#")[2]
    words = [word for word in re.findall(r"[^\W\d_]+", comment) if word.lower() != "of"]
    if len(words) < 2:
        return bool(words) and _nearly_a_phrase(words, comment)
    if words[0] == "BEGIN" and words[1].isupper():
        return True
    if re.fullmatch(r"\s*\w+ \S+: [\d.]+ \w+\s*", comment) and _near(words[0], "GRADE", 0.7):
        return words[0].isupper() or comment.rstrip().endswith(("point", "points"))
    if len(words) > 4:
        return False
    if words[0].upper() in ("BEGIN", "START", "END", "STOP"):
        return any(
            _near(words[1], noun) for noun in ("SOLUTION", "SOLN", "SOL", "HIDDEN", "ANSWER")
        )
    if words[-1].upper() in ("BEGIN", "START", "END", "BEGINS", "ENDS"):
        return any(_near(words[0], noun) for noun in ("SOLUTION", "SOLN", "HIDDEN", "ANSWER"))
    return _nearly_a_phrase(words, comment)


def labels_a_secret(line: str, is_code: bool) -> bool:
    """Tell whether a line says that a solution, a hidden test or a note for staff is at hand.

    >>> labels_a_secret("w = 3  # soln", True), labels_a_secret("Solutions are due soon.", False)
    (True, False)
    """
    if _FOR_STAFF.search(line) and (not is_code or "#" in line):
        return True
    for first, rest in _openings(line, is_code):
        if re.match(
            r"hidden[\s_-]*tests?\b(?! +(are|will|may|also|check|use))", first + rest, re.I
        ):
            return True
        if first.upper() in ("SOLN", "SOLNS", "SOL") or _near(first, "SOLUTION", 0.8):
            # In a comment, only a sentence about solutions is innocent. Prose has many more.
            innocent = r" +(of|is|are|vector|space|set|path|exists)\b" if is_code else None
            if not re.match(innocent or r"[ -]+(?!(to|for|below|using)\b)[^\W\d]", rest, re.I):
                return True
    return False


def gives_an_answer(text: str, is_code: bool) -> bool:
    """Tell whether a cell's text is labelled "Answer", and holds more than a place for one."""
    lines = text.split("\n")
    for number, line in enumerate(lines):
        for first, rest in _openings(line, is_code):
            if first.lower() in ("answer", "ans") and re.match(r"[\s\d]*($|[^\w\s])| key", rest):
                code = line.partition("#")[0] if is_code else ""
                after = "\n".join([code, rest.lstrip(" 0123456789"), *lines[number + 1 :]])
                return bool(re.search(r"[^\W_]", after)) and not _PLACEHOLDER.search(after)
    return False


def secret_label(cell: NotebookNode) -> str | None:
    """Give the tag or the key of metadata that calls a whole cell secret, if it has one."""
    # The exercise extensions of the classic notebook use keys.
    keys = [key for key in cell.metadata if re.fullmatch(r"solution2?", key)]
    return next(filter(_SECRET_TAG.search, [*cell.metadata.get("tags", []), *keys]), None)


def holds_solution(cell: NotebookNode) -> bool:
    """Tell whether a cell has what lindemo, otter or nbgrader would keep from students.

    >>> holds_solution(NotebookNode(source="w = 3  # SOLUTION", metadata={}))
    True
    """
    lines = cell.source.splitlines()
    marked = any(BOUNDARY.fullmatch(line) or SOLUTION_LINE.fullmatch(line) for line in lines)
    otter = re.search(r"# ?(BEGIN )?SOLUTION NO PROMPT|(?i:##\s*hidden\s*test\s*##)", cell.source)
    # A cell that nbgrader has released has a checksum, and its solution is gone.
    nbgrader = cell.metadata.get("nbgrader", {})
    unreleased = nbgrader.get("solution") and "checksum" not in nbgrader
    return bool(marked or otter or unreleased or secret_label(cell))


def _openings(line: str, is_code: bool) -> list[tuple[str, str]]:
    """Give the first telling word of each comment, or of a line of prose, and what follows it."""
    comments = re.split(r"#|^(?:\"{3}|'{3})", line)[1:]  # A bare string serves as one too.
    texts = comments if is_code else [re.sub(r"</?[a-zA-Z][^>]*>", "|", line)]
    starts = (_PREAMBLE.sub("", text, count=1) for text in texts)
    return [(m[1], m[2]) for start in starts if (m := re.match(r"([^\W\d_]+)(.*)", start))]


def _nearly_a_phrase(words: list[str], comment: str) -> bool:
    # Prose such as "the solution" is only a few letters from a marker, but is not in capitals.
    cutoff = 0.8 if comment.isupper() else 0.9
    phrases = _PHRASES if len(words) > 1 or len(words[0]) > 9 else []
    return bool(get_close_matches("".join(words).upper(), phrases, cutoff=cutoff))


def _near(word: str, target: str, cutoff: float = 0.76) -> bool:
    word = word.upper()
    return word[0] == target[0] and SequenceMatcher(None, word, target).ratio() >= cutoff
