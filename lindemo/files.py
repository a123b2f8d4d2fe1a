"""Write files whole or not at all, and never lose one that someone has edited."""

import hashlib
import os
import secrets
import shutil
from pathlib import Path


def write_file(path: str | os.PathLike[str], content: bytes) -> Path:
    """Write a file and its folders, so that a full disk or an interrupt leaves it as it was."""
    path = Path(path).expanduser()
    target = Path(os.path.realpath(path))  # A link goes on leading to the file.
    if target.exists() and not target.is_file():
        raise FileExistsError(f"{path} is a folder or a device. Name a file.")
    # Not from `tempfile`, whose files and folders only their owner may read (CPython 118486).
    draft = target.with_name(f".lindemo-{secrets.token_hex(6)}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # Not the draft's name.
    finally:
        if draft.exists():
            draft.unlink()
    return path


def _seal(content: bytes) -> bytes:
    return f"<!-- lindemo {hashlib.sha256(content).hexdigest()} -->\n".encode()


def check_replaceable(path: Path) -> None:
    """Raise FileExistsError if the path holds anything but a page just as lindemo wrote it."""
    content = path.read_bytes() if path.is_file() else b""
    page = content[: -len(_seal(b""))]
    if content and content != page + _seal(page):
        raise FileExistsError(
            f"{path} has been edited, or was not written by lindemo, so it is left as it is. "
            "Choose another name, or replace it with overwrite=True (--force on the command line)."
        )


def write_page(path: str | os.PathLike[str], html: str, *, overwrite: bool = False) -> Path:
    """Write a page that ends in a checksum, which later shows whether it was edited."""
    path, content = Path(path).expanduser(), html.encode()
    if not overwrite:
        check_replaceable(path)
    return write_file(path, content + _seal(content))
