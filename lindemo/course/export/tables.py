"""How wide a table is, so that the style sheet can fit it to paper."""

from itertools import zip_longest

from bs4 import Tag

#: A bold digit in a wide font, and a cell's padding, in em.
_CHARACTER, _PADDING = 0.7, 1.4
#: A cell of more characters than this is expected to wrap between its words.
_LINE = 20
#: So many em fill the page in the smallest type. A wider table breaks its words too.
_PAGE = 110


def mark_width(table: Tag) -> None:
    """Give a table its width in em, as `--nb-ems`."""
    # Columns line up from the right, since a label that spans rows is missing from most of them.
    rows = [
        [_characters(cell) for cell in reversed(row.find_all(["th", "td"], recursive=False))]
        for row in table.select("tr")
    ]
    ems = sum(_CHARACTER * max(column) + _PADDING for column in zip_longest(*rows, fillvalue=0))
    table["style"] = f"--nb-ems:{max(ems, 1):.0f};{table.get('style', '')}"
    if ems > _PAGE:
        table["class"] = f"{table.get('class', '')} nb-vast".strip()


def _characters(cell: Tag) -> int:
    text = cell.get_text().strip()
    return max([min(len(text), _LINE), *map(len, text.split())])
