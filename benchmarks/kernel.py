"""What a class costs a server, how soon a picture comes, and what a slow kernel does to a drag."""

import statistics

import psutil

from benchmarks import report
from benchmarks.bench import Bench, code, slope_drag, slope_slider
from benchmarks.controls import SHAPES
from tests.browser.driver import DemoView
from tests.browser.proxy import delayed

LINE = code("lindemo", 500, SHAPES["line"])
FIRST_MS = {"line": 500, "plane": 740}
PICTURE = """async (index) => {
  const { content } = jupyterapp.shell.currentWidget;
  content.activeCellIndex = index;
  await content.scrollToItem(index, "start");
  const [cell, began] = [content.activeCell.node, performance.now()];
  jupyterapp.commands.execute("notebook:run-cell");
  const drawn = () => cell.querySelector(".ld-panels [data-drawn], .point, .gl-container canvas");
  while (!drawn()) await new Promise(requestAnimationFrame);
  for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
  return performance.now() - began;
}"""


def kernel_of(notebook):
    return psutil.Process(notebook.python("__import__('os').getpid()"))


def first_pictures(bench):
    report.table(
        "From running a cell to its picture, ms", "Case", "lindemo", "FigureWidget", "Ratio"
    )
    for shape, columns in SHAPES.items():
        times = {}
        for tool in ("lindemo", "figure_widget"):
            with bench.notebook(*[code(tool, 500, columns)] * 4, run=False) as notebook:
                notebook.run_cell(0)
                notebook.python(setup="ld.tune_demo")  # Imports are done, on both sides.
                runs = []
                for index in range(1, 5):
                    notebook.page.wait_for_timeout(700)
                    runs.append(notebook.page.evaluate(PICTURE, index))
                times[tool] = runs[0], statistics.median(runs[1:])
        for which, ours, theirs in zip(("first", "later"), *times.values(), strict=True):
            case = f"{shape}, {which} in its notebook"
            share = report.judged(f"picture, {case}", ours / theirs, "≤", 0.5)
            took = report.judged(case, ours, "≤", FIRST_MS[shape]) if which == "first" else ours
            report.row(case, took, theirs, share)


def run():
    with Bench.start() as bench:
        first_pictures(bench)
        report.table("The kernel", "Measure", "Result (target)")
        cpu, rates = {}, {}
        for tool in ("figure_widget", "lindemo"):
            with bench.notebook(code(tool, 500, SHAPES["line"])) as notebook:
                # Sending plotly.js, which is done once, is no part of a drag.
                drag, kernel = slope_slider(notebook.page, tool), kernel_of(notebook)
                notebook.log_messages()
                before = sum(kernel.cpu_times()[:2])
                rates[tool] = drag(seconds=5, steps=0)["rate"]
                cpu[tool] = (sum(kernel.cpu_times()[:2]) - before) / 5
                sent = notebook.page.evaluate("sent")
                report.row(f"{tool}: share of a core during a drag, %", 100 * cpu[tool])
        report.target(
            "kernel CPU ÷ FigureWidget's", cpu["lindemo"] / cpu["figure_widget"], "≤", 0.2
        )
        busiest = max(sum(start <= t < start + 1000 for t in sent) for start in sent)
        report.target("messages in a drag's busiest second", busiest, "≤", 10)

        with bench.notebook(LINE) as notebook:
            DemoView(notebook.page)
            notebook.start("while True: pass")
            rate = slope_drag(notebook.page, "lindemo", seconds=2, steps=0)["rate"]
            report.target("rate with a busy kernel ÷ usual", rate / rates["lindemo"], "≥", 0.9)
        with delayed(bench.lab.port, 0.15) as port, bench.notebook(LINE, port=port) as notebook:
            rate = slope_drag(notebook.page, "lindemo", seconds=2, steps=0)["rate"]
            report.target("rate with 150 ms of delay ÷ usual", rate / rates["lindemo"], "≥", 0.9)

        with bench.page() as page:
            notebook = bench.lab.open(page, "pass")
            steps = {
                "an idle kernel": "",
                "with a first demo": "import lindemo as ld; first = ld.tune_demo()",
                "with every demo and scikit-learn": "import sklearn.linear_model\n"
                "demos = [getattr(ld, name)() for name in dir(ld) if name.endswith('_demo')]",
            }
            for label, step in steps.items():
                notebook.python(setup=step)
                report.row(f"{label}, resident MB", kernel_of(notebook).memory_info().rss / 1e6)
