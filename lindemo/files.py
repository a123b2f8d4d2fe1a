"""Write pages without ever losing a file that someone has edited."""

import hashlib
import os
import tempfile
from pathlib import Path


def _seal(content: bytes) -> bytes:
    return f"<!-- lindemo {hashlib.sha256(content).hexdigest()} -->\n".encode()


def check_replaceable(path: Path) -> None:
    """Raise FileExistsError if the path holds anything but a page just as lindemo wrote it."""
    content = path.read_bytes() if path.exists() else b""
    page = content[: -len(_seal(b""))]
    if content and content != page + _seal(page):
        raise FileExistsError(
            f"{path} has been edited, or was not written by lindemo, so it is left as it is. "
            "Choose another name, or replace it with overwrite=True (--force on the command line)."
        )


def write_page(path: str | os.PathLike[str], html: str, *, overwrite: bool = False) -> Path:
    """Write a page in one step, ending in a checksum that later shows whether it was edited."""
    path, content = Path(path), html.encode()
    if not overwrite:
        check_replaceable(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / path.name
        draft.write_bytes(content + _seal(content))
        draft.replace(path)
    return path
