import base64

import pytest
from bs4 import BeautifulSoup

from lindemo.course.export.notes import Notes
from lindemo.course.export.prose import Prose


@pytest.fixture
def notes():
    return Notes()


@pytest.fixture
def problems(notes):
    return notes.problems


@pytest.fixture
def render(tmp_path, notes):
    pages = {tmp_path / f"{name}.ipynb": tmp_path / f"site/{name}.html" for name in ("a", "b c")}
    prose = Prose(tmp_path / "a.ipynb", pages, notes)
    return lambda text, **attached: BeautifulSoup(prose.markdown(text, attached), "html.parser")


@pytest.mark.parametrize(
    ("source", "formulas"),
    [
        ("$a*b$ and $c*d$", ["a∗b", "c∗d"]),
        (r"\\(a\\) \\[b\\] $$c$$ \begin{align}d\end{align}", ["a", "b", "c", "d"]),
        ("| x |\n|---|\n| $|a|$ |", ["|a|"]),
        ("> $$\n> a\n> $$", ["a"]),
        ("$$\na\n> b\n$$", ["a>b"]),
        ("From $5 to $10, and $x$", ["x"]),
        ("$2$ or $3x$", ["2", "3x"]),
        (r"$\$5$", ["$5"]),
    ],
)
def test_maths_is_found_before_markdown_can_change_it(render, problems, source, formulas):
    assert [math.get_text() for math in render(source).select("math")] == formulas
    assert not problems


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("It costs $5.", "It costs $5."),
        ("$5, *$10* or $20", "$5, $10 or $20"),
        ("A $ here\n\nand a $ there", "A $ here\nand a $ there"),
        (r"\$a and \\$b", "$a and $b"),
        ("`$a$` and $5 in `df$x`", "$a$ and $5 in df$x"),
        ("```sh\n$a $b\n```", "$a $b"),
        ("    $a<b$", "$a<b$"),
    ],
)
def test_other_dollars_stay_text(render, source, text):
    page = render(source)
    assert page.get_text().strip() == text
    assert not page.select("math")


def test_images_are_embedded_or_reported(render, problems, tmp_path):
    (tmp_path / "my plot.png").write_bytes(b"local")
    (tmp_path / "grades.csv").write_text("secret")
    page = render(
        '![](my%20plot.png) <img src="my plot.png" width="9"> ![](attachment:pasted)'
        "![far](https://example.invalid/a.png) ![](gone.png) ![](grades.csv)",
        pasted={"image/gif": "R0lG"},
    )
    local = f"data:image/png;base64,{base64.b64encode(b'local').decode()}"
    assert [image["src"] for image in page("img")] == [local, local, "data:image/gif;base64,R0lG"]
    left_out = [f"The image “{name}” is left out." for name in ("far", "gone.png", "grades.csv")]
    assert [note.get_text() for note in page.select(".nb-note")] == left_out
    assert len(problems) == 3 and "https://example.invalid/a.png" in problems[0]


def test_local_sound_and_film_are_embedded_and_the_rest_is_noted(render, problems, tmp_path):
    (tmp_path / "a.mp4").write_bytes(b"film")
    page = render(
        '<video><source src="gone.webm"><source src="a.mp4"></video> '
        '<audio src="data:audio/wav;base64,AA=="></audio> <audio src="/home/me/b.mp3"></audio> '
        "<big>big</big> <svg><text>inside</text></svg>"
    )
    assert page.video.attrs == {"src": "data:video/mp4;base64,ZmlsbQ==", "controls": ""}
    assert len(page("audio")) == 1 and page.big
    assert len(page.select(".nb-note")) == len(problems) == 2
    assert "/home" not in str(page)


@pytest.mark.parametrize("fence", [":::", "```"])
def test_admonitions_become_boxes_unless_they_are_quoted(render, problems, fence):
    box = f"{fence}{{warning}} Mind\n:name: a\n*the* $x$\n{fence}"
    page = render(f"Before\n{box}\nAfter *it*\n\n~~~~\n{box}\n~~~~")
    (alert,) = page.select(".alert-warning")
    assert alert.get_text().split() == ["Mind", "the", "x"] and alert.em and alert.math
    assert page.pre.get_text().strip() == box and len(page("em")) == 2
    assert not problems
    assert render(":::{mermaid}\na\n:::").select(".nb-note") and problems


def test_html_keeps_its_look_and_loses_what_runs_or_loads(render):
    page = render(
        '<div style="color:red" onclick="go()" data-lindemo="demo">hi<script>go()</script>'
        '<meta http-equiv="refresh" content="0"><link rel="preconnect"><iframe></iframe>\n\n'
        "[link](javascript:go)"
    )
    assert [tag.name for tag in page.div.select("*")] == ["div", "span", "span", "p", "a"]
    assert page.div.div.attrs == {"style": "color:red"}
    assert "go" not in str(page)


def test_links_lead_to_headings_and_to_the_other_pages(render):
    page = render("## Two words\n[a](#Two-words) [b](b%20c.ipynb#End) [d](https://a.invalid?$a$)")
    assert page.h2["id"] == "Two-words"
    assert [a["href"] for a in page("a")] == [
        "#Two-words",
        "b%20c.html#End",
        "https://a.invalid?$a$",
    ]


def test_a_link_that_would_be_dead_is_noted_and_its_file_is_not_copied(render, problems, tmp_path):
    (tmp_path / "site").mkdir()
    for name in ("flats.csv", "site/there.csv"):
        (tmp_path / name).touch()
    page = render("[data](flats.csv) [z](z.ipynb) [more](there.csv)")
    assert [a["href"] for a in page("a")] == ["there.csv"]
    assert "data flats.csv is not included." in page.get_text()
    assert str(tmp_path / "site/flats.csv") in problems[0] and "export both" in problems[1]
    assert not (tmp_path / "site/flats.csv").exists()


def test_fenced_code_is_highlighted_and_escaped(render):
    page = render("```python\nif a: '<b>'\n```\n```unheard-of\n<i>\n```")
    assert page.select_one(".k").get_text() == "if"
    assert [pre.get_text() for pre in page("pre")] == ["if a: '<b>'\n", "<i>\n"]
