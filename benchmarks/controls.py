"""How fluid the controls are: against other tools, and against a page with nothing to draw."""

import statistics

from benchmarks import report
from benchmarks.bench import Bench, code, measure, slope_drag
from benchmarks.tables import PROBLEM, houses
from lindemo import live
from tests.browser.driver import DemoView
from tests.catalog import DEMOS, build

SHAPES = {"line": ["area"], "plane": ["area", "age"]}
#: This changes only what a later drag does, so it has no update to count.
DRAW_NOTHING = {"pivot"}


def drag(bench, tool, n, shape):
    with bench.notebook(code(tool, n, SHAPES[shape])) as notebook:
        return slope_drag(notebook.page, tool, seconds=2, steps=5)


def against_peers():
    """Compare the time of one step, which the display does not cap as it does the rate."""
    header = "Case", "Tool", "Updates/s", "Step, ms", "This step ÷ lindemo's"
    report.table("A drag in JupyterLab", *header)
    with Bench.start() as bench:
        for shape in SHAPES:
            for n in (500, 5000):
                case, ours = f"{shape}, {n:,} points", drag(bench, "lindemo", n, shape)
                report.row(case, "**lindemo**", ours["rate"], ours["step"], "")
                for tool in ["figure_widget", "bqplot"][: 2 if shape == "line" else 1]:
                    peer = drag(bench, tool, n, shape)
                    times = peer["step"] / ours["step"]
                    if tool == "figure_widget":
                        times = report.judged(case, times, "≥", 5 if n == 500 else 10)
                    report.row("", tool, peer["rate"], peer["step"], times)
            case, large = f"{shape}, 1,000,000 rows", drag(bench, "lindemo", 10**6, shape)
            share = report.judged(case, large["rate"] / ours["rate"], "≥", 0.9)
            report.row(case, "**lindemo**", large["rate"], large["step"], f"rate: {share} of 5,000")


def empty_rate(page):
    page.set_content('<input type="range" min="0" max="1000" step="1"><span></span>')
    return measure(page.locator("input"), "empty", steps=1)["rate"]


def rates(view, demo, goal):
    """Yield the updates a second of each control and gesture on show that runs in the browser."""
    in_kernel = {n for line in demo.explain().splitlines() for n in line.split(":")[0].split(", ")}
    names = [name for name in demo.controls if name not in in_kernel | DRAW_NOTHING]
    found = {name: (view.control(name).first, "control") for name in names}
    for kind in ("drag", "brush", "turnable", "handle"):
        found[kind] = view.root.locator(f".ld-{kind}:visible").first, "gesture"
    for name, (element, kind) in found.items():
        if element.is_visible() and element.is_enabled():
            element.scroll_into_view_if_needed()
            view.drawn()
            runs = [measure(element, kind, seconds=0.4, steps=0)["rate"]]
            if runs[0] < goal:  # So short a run is noisy: the median of three decides.
                runs += [measure(element, kind, seconds=1, steps=0)["rate"] for _ in range(2)]
            yield statistics.median(runs), name


def states(demo):
    """List the first state, each other option of a short choice, and all tick boxes flipped."""
    controls = demo.controls.values()
    views = [c for c in controls if isinstance(c, live.Choice) and c.style == "buttons"]
    flipped = {c.name: not c.value for c in controls if isinstance(c, live.Toggle)}
    others = [{c.name: option} for c in views for option in c.options if option != c.value]
    return [{}, *others, *filter(None, [flipped])]


def in_notebook(bench, demos, goal):
    """Return each demo's rates in JupyterLab. They take turns in one notebook, which is quicker."""
    cells = [f"build({name!r}, houses(500), *PROBLEM)" for name in demos]
    found = {}
    with bench.notebook(*cells, run=False) as notebook:
        notebook.run_cell(0)
        notebook.python(setup="from tests.catalog import build")
        for index, (name, demo) in enumerate(demos.items(), 1):
            cell = notebook.cell(index)
            notebook.run_cell(index)
            found[name] = list(rates(DemoView(cell), demo, goal))
            notebook.command("notebook:clear-all-cell-outputs")
    return found


def in_export(bench, demo, goal):
    found = []
    with bench.page() as page:
        for state in states(demo):
            demo.reset()
            demo.set(**state)
            page.goto(demo.to_html(bench.lab.folder / "demo.html").as_uri())
            found += rates(DemoView(page), demo, goal)
    return found


def every_control(names=DEMOS):
    with Bench.start() as bench:
        with bench.page() as page:
            page.goto("about:blank")
            empty = empty_rate(page)
        title = f"Slowest controls, updates/s (an empty page gets {empty:.1f})"
        report.table(title, "Demo", "JupyterLab, 500 rows", "Export, 5,000 rows, every state")
        demos = {name: build(name, houses(5000), *PROBLEM) for name in names}
        everything = []
        for name, in_lab in in_notebook(bench, demos, 0.8 * empty).items():
            exported = in_export(bench, demos[name], 0.8 * empty)
            everything += [rate for rate, _ in in_lab + exported]
            report.row(name, *("{:.0f} ({})".format(*min(each)) for each in (in_lab, exported)))
    report.table(f"All {len(everything)} measurements", "Measure", "Result (target)")
    report.row("median, updates/s", statistics.median(everything))
    report.row("how many are under 80% of the empty page", sum(r < 0.8 * empty for r in everything))
    report.target("slowest ÷ the empty page", min(everything) / empty, "≥", 0.8)
