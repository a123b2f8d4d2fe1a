"""Pages as one site: an index, links from each to the next, and a runtime that they share."""

import html
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from lindemo.course.assignments.markers import holds_solution
from lindemo.course.export.cells import tags_of
from lindemo.course.export.execute import NotebookError, read
from lindemo.course.export.prose import address
from lindemo.course.export.render import Page
from lindemo.files import check_replaceable, write_file, write_page
from lindemo.live.page import shared_files

#: Not hidden, and with no leading underscore: GitHub Pages would leave such a folder out.
RUNTIME = "lindemo-runtime"


class Site:
    """A site in a folder. Its pages keep their notebooks' order, and their folders."""

    def __init__(
        self, folder: Path, notebooks: Sequence[Path], title: str | None, *, overwrite: bool
    ) -> None:
        if folder.is_file() or (folder.suffix == ".html" and not folder.is_dir()):
            raise ValueError(f"With --site, --output must be a folder, not {folder}.")
        sources = {path: Path(os.path.abspath(path)) for path in notebooks}  # noqa: PTH100
        root = Path(os.path.commonpath([source.parent for source in sources.values()]))
        self.folder, self._index, self._overwrite = folder, folder / "index.html", overwrite
        self._title, self._name = title, _heading(root.name)
        #: Where each notebook's page goes.
        self.notebooks = {
            path: folder / source.relative_to(root).with_suffix(".html")
            for path, source in sources.items()
        }
        #: Where a link to each source leads.
        self.links = dict(self.notebooks)
        self._pages: dict[Path, Page] = {}
        self._downloads: dict[Path, tuple[str, bytes]] = {}
        for path in notebooks:
            _refuse_solutions(path)
        self._check([self._index, *self.notebooks.values()])

    def add(self, file: Path, page: Page) -> None:
        """Add a page. Those of the notebooks come first, in the order in which they were named."""
        self._pages[file] = page

    def offer(self, file: Path, title: str, content: bytes) -> None:
        """Add a file that the index offers for download."""
        if not self._overwrite and file.exists() and file.read_bytes() != content:
            raise FileExistsError(f"{file} differs from the new version. Replace it with --force.")
        self._downloads[file] = (title, content)

    def write(self) -> str:
        """Write every file, the index last, and return a report."""
        self._check(list(self._pages))
        own = self._pages.pop(self._index, None)
        title = self._title or (own.title if own else self._name)
        files = [file for file in self._order() if file in self._pages]
        for name, text in shared_files().items():
            write_file(self.folder / RUNTIME / name, text.encode())
        for file, (_, content) in self._downloads.items():
            write_file(file, content)
        for before, file, after in zip([None, *files], files, [*files[1:], None], strict=False):
            home = _link(self._index, file, f"⌂ {title}", "index")
            back = _link(before, file, f"← {self._pages[before].title}", "prev") if before else ""
            on = _link(after, file, f"{self._pages[after].title} →", "next") if after else ""
            self._write(file, self._pages[file], above=_nav(home + on), below=_nav(back + on))
        opening = f'<div class="nb-prose"><h1>{html.escape(title)}</h1></div>'
        blocks = [*(own.blocks if own else [opening]), *self._contents(files)]
        self._write(self._index, Page(title, "", blocks, []))
        return f"Wrote {len(files) + 1} pages. Open {self._index}, or upload {self.folder} whole."

    def _order(self) -> list[Path]:
        """Keep each folder's pages together, led by its own index."""
        files = list(dict.fromkeys([*self.notebooks.values(), *self._pages]))
        folders = [file.parent for file in files]
        return sorted(files, key=lambda file: (folders.index(file.parent), file.stem != "index"))

    def _contents(self, files: list[Path]) -> list[str]:
        entries = {file: (self._pages[file].title, self._pages[file].summary) for file in files}
        entries |= {
            file: (title, f"Download {html.escape(file.name)}")
            for file, (title, _) in self._downloads.items()
        }
        sections: dict[Path, dict[Path, tuple[str, str]]] = {}
        for file, entry in entries.items():
            sections.setdefault(file.parent, {})[file] = entry
        return [self._section(folder, cards) for folder, cards in sections.items()]

    def _section(self, folder: Path, entries: Mapping[Path, tuple[str, str]]) -> str:
        name = html.escape(" / ".join(map(_heading, folder.relative_to(self.folder).parts)))
        own = folder / "index.html"
        if own in entries:
            name = f'<a href="{address(own, self.folder)}">{html.escape(entries[own][0])}</a>'
        cards = "".join(
            f'<a href="{address(file, self.folder)}"{" download" * (file in self._downloads)}>'
            f"<strong>{html.escape(title)}</strong>"
            f"<span>{summary}</span></a>"
            for file, (title, summary) in entries.items()
            if file != own
        )
        heading = f"<h2>{name}</h2>" if name else ""
        return f'<div class="nb-prose">{heading}<div class="nb-cards">{cards}</div></div>'

    def _write(self, file: Path, page: Page, **around: str) -> None:
        shared = address(self.folder / RUNTIME, file.parent) + "/"
        write_page(file, page.html(shared=shared, **around), overwrite=self._overwrite)

    def _check(self, files: list[Path]) -> None:
        if not self._overwrite:
            for file in files:
                check_replaceable(file)


def _refuse_solutions(path: Path) -> None:
    """A folder or a pattern can take in a homework master unnoticed."""
    try:
        cells = read(path).cells
    except NotebookError:
        return  # Its run will say so.
    for number, cell in enumerate(cells, start=1):
        if holds_solution(cell) and not {"remove-input", "remove-output"} <= tags_of(cell):
            raise ValueError(
                f"{path} has a solution in cell {number}, and a site publishes none. Name the "
                "students' version from `lindemo homework`, or export this one without --site."
            )


def _heading(name: str) -> str:
    words = name.replace("-", " ").replace("_", " ")
    return words[:1].upper() + words[1:]


def _link(target: Path, page: Path, text: str, relation: str) -> str:
    return f'<a rel="{relation}" href="{address(target, page.parent)}">{html.escape(text)}</a>'


def _nav(links: str) -> str:
    return f'<nav class="nb-nav">{links}</nav>' if links else ""
