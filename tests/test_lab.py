import json
import shutil
from pathlib import Path

from lindemo.cli import main
from lindemo.course.assignments.derive import derive, shipped_masters
from lindemo.course.lab import RECORD, copy_course, course_files
from lindemo.datasets import shipped

FIRST = next(iter(course_files()))
STORED = Path(__file__).with_name("stored") / "0.1.0"


def test_the_course_has_the_students_homework_and_no_master(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["lab", "--no-launch"]) == 0
    course, source = tmp_path / "lindemo-course", shipped("notebooks")

    copies = {p.relative_to(course).as_posix(): p.read_bytes() for p in course.rglob("*.ipynb")}
    assert FIRST in copies and FIRST.startswith("tutorials/01")
    assert not any(b"BEGIN SOLUTION" in content for content in copies.values())
    for path in shipped_masters():
        assert copies.pop(f"homework/{path.name}") == derive(path).encode()
    for path in [*source.glob("lectures/*.ipynb"), *source.glob("tutorials/*.ipynb")]:
        cells = json.loads(copies.pop(path.relative_to(source).as_posix()))["cells"]
        originals = json.loads(path.read_bytes())["cells"]
        assert [cell["source"] for cell in cells] == [cell["source"] for cell in originals]
        assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)
    assert not copies


def test_an_edited_file_is_kept_and_named(tmp_path, capsys):
    main(["lab", str(tmp_path), "--no-launch"])
    (tmp_path / FIRST).write_text("my work")
    main(["lab", str(tmp_path), "--no-launch"])
    assert (tmp_path / FIRST).read_text() == "my work"
    again = capsys.readouterr().out
    assert f"Kept your {FIRST}" in again
    assert "(0 files copied)" in again


def test_an_upgrade_replaces_only_what_is_untouched(tmp_path):
    names = ["a/untouched", "a/edited", "a/emptied", "a/deleted"]
    copy_course(dict.fromkeys(names, b"old"), tmp_path)
    (tmp_path / "a/edited").write_bytes(b"mine")
    (tmp_path / "a/emptied").write_bytes(b"")
    (tmp_path / "a/deleted").unlink()
    (tmp_path / "a/there first").write_bytes(b"old")
    names.append("a/there first")

    for _ in range(2):
        _, kept = copy_course(dict.fromkeys(names, b"new"), tmp_path)
        assert kept == ["a/edited", "a/emptied", "a/there first"]
    contents = [(tmp_path / name).read_bytes() for name in names]
    assert contents == [b"new", b"mine", b"", b"new", b"old"]


def test_a_file_is_no_folder(tmp_path, capsys):
    (tmp_path / "notes").write_text("mine")
    assert main(["lab", str(tmp_path / "notes")]) == 1
    assert "is a file" in capsys.readouterr().err


def test_from_inside_a_course_it_opens_that_course(tmp_path, monkeypatch, capsys):
    copy_course({"tutorials/old": b""}, tmp_path / "mine")
    monkeypatch.chdir(tmp_path / "mine/tutorials")
    assert main(["lab", "--no-launch"]) == 0
    assert f"The course is in {tmp_path / 'mine'} " in capsys.readouterr().out
    assert not list(tmp_path.rglob("lindemo-course"))


def test_a_folder_from_the_first_release_follows_renamed_notebooks_and_keeps_edits(tmp_path):
    shutil.copytree(STORED / "course", tmp_path, dirs_exist_ok=True)
    for path in tmp_path.rglob("*.stored"):  # So named that no tool runs or reformats them.
        path.rename(path.with_suffix(""))
    edited = tmp_path / "tutorials/06-sampling.ipynb"
    edited.write_bytes(mine := edited.read_bytes().replace(b"sampling_demo", b"my_demo"))

    files = {"tutorials/index.ipynb": b"new", "tutorials/09-sampling.ipynb": b"moved"}
    assert copy_course(files, tmp_path) == (list(files), ["tutorials/06-sampling.ipynb"])
    left = {p.relative_to(tmp_path).as_posix(): p.read_bytes() for p in tmp_path.rglob("*.ipynb")}
    assert left == {**files, "tutorials/06-sampling.ipynb": mine}
    assert (tmp_path / RECORD).is_file()
