"""Time everything, beside its peers: `python -m benchmarks [SECTION...]` from the repository.

Run it while the machine does nothing else. It exits with 1 if a target is missed.
"""

import os
import platform
import sys
from importlib.metadata import version

from benchmarks import commands, controls, kernel, pages, python_calls, report

SECTIONS = {
    "calls": python_calls.scaling,
    "targets": python_calls.targets,
    "commands": commands.run,
    "pages": pages.run,
    "peers": controls.against_peers,
    "controls": controls.every_control,
    "kernel": kernel.run,
}

chosen = sys.argv[1:] or SECTIONS
if not set(chosen) <= set(SECTIONS):
    sys.exit(f"The sections are: {', '.join(SECTIONS)}.")
libraries = ["numpy", "pandas", "scikit-learn", "plotly", "jupyterlab", "bqplot", "altair", "bokeh"]
print(f"{os.cpu_count()} {platform.machine()} cores, Python {platform.python_version()},", end=" ")
print(", ".join(f"{name} {version(name)}" for name in libraries))
for section in chosen:
    SECTIONS[section]()
print("", *(f"Missed: {line}" for line in report.missed), sep="\n")
sys.exit(bool(report.missed))
