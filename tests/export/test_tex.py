import pytest
from bs4 import BeautifulSoup

from lindemo.course.export.notes import Notes
from lindemo.course.export.tex import Typesetter


def typeset(*formulas):
    """Return the last formula's element, failing on any that is reported."""
    typesetter = Typesetter(lambda note, advice: pytest.fail(advice))
    return BeautifulSoup([typesetter(tex, True) for tex in formulas][-1], "html.parser")


@pytest.mark.parametrize(
    ("tex", "rows"),
    [
        (r"\begin{bmatrix}1&2\\3&4\end{bmatrix}", [["1", "2"], ["3", "4"]]),
        (r"\begin{aligned}a&=b\\&=c\end{aligned}", [["a", "=b"], ["=c"]]),
        (r"\begin{split}a&=b\\&=c\end{split}", [["a", "=b"], ["=c"]]),
        (r"\begin{align}a&=b\\&=c\tag{7}\end{align}", [["a", "=b"], ["=c", "(7)"]]),
        (r"\begin{eqnarray}a&=&b\end{eqnarray}", [["a", "=", "b"]]),
        (r"\begin{cases}0&x<1\\1&\text{else}\end{cases}", [["0", "x<1"], ["1", "else"]]),
        (r"\sum_{\substack{i<j\\k}}", [["i<j"], ["k"]]),
        (r"\begin{smallmatrix}1&2\end{smallmatrix}", [["1", "2"]]),
        (r"a\\b", [["a"], ["b"]]),
        (r"a\tag{1}", [["a", "(1)"]]),
    ],
)
def test_rows_and_columns_are_kept(tex, rows):
    cells = [[cell.get_text() for cell in row("mtd")] for row in typeset(tex)("mtr")]
    assert [list(filter(None, row)) for row in cells] == rows


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\text{day_of_month}", "day_of_month"),
        (r"\mbox{a$x^2$b}", "ax2b"),
        (r"\text{</math><b>}", "</math><b>"),
        (r"\require{color}\color{#1f83d0}x", "x"),
    ],
)
def test_what_jupyter_accepts_is_converted(tex, text):
    assert typeset(tex).get_text() == text


def test_macros_last_from_one_formula_to_the_next():
    definitions = r"\newcommand{\R}{Q}\newcommand\sq[1]{#1^2}\DeclareMathOperator{\tr}{trace}"
    assert typeset(definitions, r"\sq{\R}+\tr").get_text().startswith("Q2+trace")


def test_unknown_tex_is_reported_and_shown_as_typed():
    problems = (notes := Notes()).problems
    shown = Typesetter(notes)(r"a<\nonsense", False)
    assert BeautifulSoup(shown, "html.parser").code.get_text() == r"a<\nonsense"
    assert len(problems) == 1
    assert r"a<\nonsense" in problems[0]


def test_a_reference_to_no_equation_is_reported():
    assert typeset(r"a\tag{3}\label{fit}", r"\eqref{fit}").get_text() == "(3)"
    problems = (notes := Notes()).problems
    assert "No equation has this label" in Typesetter(notes)(r"\eqref{fit}", False)
    assert r"\eqref{fit}" in problems[0]
