import importlib.metadata
import subprocess
import sys
from pathlib import Path

import pytest

from lindemo.cli import main, parse


def test_version_is_quick_because_it_imports_no_library():
    command = [sys.executable, "-X", "importtime", "-m", "lindemo", "--version"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout == f"lindemo {importlib.metadata.version('lindemo')}\n"
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "lindemo.cli" in imported
    assert not imported & {"numpy", "pandas", "nbformat", "ipywidgets"}


@pytest.mark.parametrize("words", [[], ["expotr"], ["export"], ["export", "a.ipynb", "--port=1"]])
def test_a_wrong_command_line_shows_the_usage(words, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(words)
    assert "usage: lindemo" in capsys.readouterr().err


def test_a_users_error_is_one_line(capsys):
    assert main(["homework", "nowhere.ipynb"]) == 1
    (message,) = capsys.readouterr().err.splitlines()
    assert message.startswith("lindemo: There is no file nowhere.ipynb.")


@pytest.mark.parametrize(
    ("line", "folder", "options"),
    [
        ("", None, []),
        ("--port 8899", None, ["--port=8899"]),
        ("--no-browser mine --ip 127.0.0.1", "mine", ["--no-browser", "--ip=127.0.0.1"]),
        ("--ServerApp.base_url /x mine", "mine", ["--ServerApp.base_url=/x"]),
    ],
)
def test_lab_tells_its_folder_from_jupyterlabs_options(line, folder, options):
    args = parse(["lab", *line.split()])
    assert (args.folder, args.jupyter_options) == (folder and Path(folder), options)


def test_a_missing_library_gets_the_line_that_installs_the_extra(monkeypatch, capsys):
    monkeypatch.delitem(sys.modules, "lindemo.course.lab", raising=False)
    monkeypatch.setitem(sys.modules, "nbformat", None)
    assert main(["lab"]) == 1
    message = capsys.readouterr().err
    assert 'pip install ".[course]"' in message
    assert '"jupyterlab>=' in message and '"nbformat>=' in message
    assert "lindemo[" not in message and "pytest" not in message
