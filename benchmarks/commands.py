"""Wall time of each command, from a cold start."""

import gzip
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import report
from benchmarks.tables import SETUP
from lindemo.datasets import shipped
from tests.browser.hosts import write_notebook
from tests.catalog import DEMOS


def run():
    report.table("Commands", "Command", "Seconds", "Page, MB (target)")
    with tempfile.TemporaryDirectory() as name:
        folder, notebooks = Path(name), shipped("notebooks")

        def timed(label, *args, page=None, limit=None):
            began = time.perf_counter()
            command = [sys.executable, "-m", "lindemo", *map(str, args)]
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
            took, size = time.perf_counter() - began, ""
            if page:
                size = next(folder.rglob(page)).stat().st_size / 1e6
            report.row(label, took, report.judged(label, size, "≤", limit) if limit else size)

        timed("lab --no-launch", "lab", "--no-launch")
        master = min((notebooks / "homework/masters").glob("*.ipynb"))
        for form in ("plain", "otter", "nbgrader"):
            timed(
                f"homework --format {form}",
                "homework",
                master,
                "--format",
                form,
                "-o",
                f"{form}.ipynb",
            )
        # The site, below, holds them all.
        lectures = sorted(folder.glob("*/lectures/*.ipynb"), key=lambda path: path.stat().st_size)
        for lecture in lectures[-2:]:
            timed(f"export {lecture.name}", "export", lecture, page=f"{lecture.stem}.html", limit=8)
        timed("export --site, the whole course", "export", "--site", "-o", "site")
        pages = (folder / "site").rglob("*.html")
        largest = max(len(gzip.compress(page.read_bytes())) for page in pages) / 1e6
        report.row("its largest page, gzipped", "", report.judged("site page", largest, "≤", 0.3))
        for n in (50, 5000):
            cells = [f"build({name!r}, houses({n}), *PROBLEM)" for name in DEMOS]
            write_notebook(
                folder / f"all{n}.ipynb", [f"{SETUP}\nfrom tests.catalog import build", *cells]
            )
            timed(
                f"export of every demo, {n:,} rows", "export", f"all{n}.ipynb", page=f"all{n}.html"
            )
