import os
import subprocess
import sys
from pathlib import Path

import pytest

from lindemo.files import write_file, write_page

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits, modes and links")


@posix
def test_a_write_that_fails_leaves_the_old_file_and_no_draft(tmp_path):
    (tmp_path / "old").write_bytes(b"before")
    script = """
import resource
from lindemo.files import write_file
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
for name in ("old", "new"):
    try:
        write_file(name, bytes(1000))
    except OSError as error:
        print(error)
"""
    said = subprocess.check_output([sys.executable, "-B", "-c", script], cwd=tmp_path, text=True)
    assert [line.split(": ")[-1] for line in said.splitlines()] == ["'old'", "'new'"]
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"old": b"before"}


@posix
def test_a_new_file_has_the_usual_rights_and_an_old_one_keeps_its_own_and_its_links(tmp_path):
    (tmp_path / "usual").touch()
    path = write_file(tmp_path / "a/b/new", b"1")
    assert path.stat().st_mode == (tmp_path / "usual").stat().st_mode
    path.chmod(0o600)
    (tmp_path / "link").symlink_to(path)
    write_file(tmp_path / "link", b"2")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"2", 0o600)


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    assert write_page("~/x.html", "page") == tmp_path / "x.html"
    (tmp_path / "x.html").write_text("mine")
    with pytest.raises(FileExistsError, match="has been edited"):
        write_page("~/x.html", "page")


def test_a_folder_is_not_replaced(tmp_path):
    with pytest.raises(FileExistsError, match="is a folder"):
        write_page(tmp_path, "page")


def test_a_page_that_the_first_release_sealed_is_replaced_unless_edited(tmp_path):
    sealed = (Path(__file__).with_name("stored") / "0.1.0/page.html.stored").read_bytes()
    (tmp_path / "as it was.html").write_bytes(sealed)
    (tmp_path / "edited.html").write_bytes(sealed.replace(b"week", b"Week"))
    assert write_page(tmp_path / "as it was.html", "new").read_text().startswith("new")
    with pytest.raises(FileExistsError):
        write_page(tmp_path / "edited.html", "new")
