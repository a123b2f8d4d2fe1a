"""How fluid the controls are: against other tools, and against a page with nothing to draw."""

import statistics

from benchmarks import report
from benchmarks.bench import Bench, code, measure, slope_drag
from benchmarks.tables import PROBLEM, houses
from tests.browser.driver import DemoView
from tests.catalog import DEMOS, build

SHAPES = {"line": ["area"], "plane": ["area", "age"]}
#: These change only what a later drag does, so they have no update to count.
DRAW_NOTHING = {"evaluate_model": {"pivot"}}


def drag(bench, tool, n, shape):
    with bench.notebook(code(tool, n, SHAPES[shape])) as notebook:
        return slope_drag(notebook.page, tool, steps=5 if tool == "interact" else 11)


def against_peers():
    ratios = ["lindemo's rate ÷ this", "This step ÷ lindemo's"]
    report.table("A drag in JupyterLab", "Case", "Tool", "Updates/s", "Step, ms", *ratios)
    with Bench.start() as bench:
        for shape in SHAPES:
            for n in (50, 500, 5000):
                case, ours = f"{shape}, {n:,} points", drag(bench, "lindemo", n, shape)
                report.row(case, "**lindemo**", ours["rate"], ours["step"], "", "")
                goals = {"figure_widget": {500: (5, 5), 5000: (10, 10)}.get(n, (None, None))}
                goals |= {"bqplot": (2, None)} if shape == "line" else {}
                goals |= {"interact": (None, None)} if n == 500 else {}
                for tool, limits in goals.items():
                    peer = drag(bench, tool, n, shape)
                    times = ours["rate"] / max(peer["rate"], 0.25), peer["step"] / ours["step"]
                    cells = [
                        report.judged(f"{case} against {tool}", ratio, "≥", limit)
                        if limit
                        else ratio
                        for ratio, limit in zip(times, limits, strict=True)
                    ]
                    report.row("", tool, peer["rate"], peer["step"], *cells)
            case, large = f"{shape}, 1,000,000 rows", drag(bench, "lindemo", 10**6, shape)
            share = report.judged(case, large["rate"] / ours["rate"], "≥", 0.9)
            report.row(case, "**lindemo**", large["rate"], large["step"], f"{share} of 5,000", "")


def empty_rate(page):
    page.set_content('<input type="range" min="0" max="1000" step="1"><span></span>')
    return measure(page.locator("input"), "empty", steps=1)["rate"]


def rates(view, demo, goal, left_out=()):
    """Return the updates a second of each control and gesture on show that runs in the browser."""
    skipped = set(left_out) | {
        name for line in demo.explain().splitlines() for name in line.split(":")[0].split(", ")
    }
    found = {n: (view.control(n).first, "control") for n in demo.controls if n not in skipped}
    stages = view.root.locator(":is(.ld-drag, .ld-brush):visible").all()
    found |= {f"plot {i + 1}": (stage, "gesture") for i, stage in enumerate(stages)}
    view.page.wait_for_timeout(400)
    results = {}
    for name, (element, kind) in found.items():
        if element.is_visible() and element.is_enabled():
            runs = [measure(element, kind, seconds=0.8, steps=0)["rate"]]
            if runs[0] < goal:  # So short a run is noisy: the median of three decides.
                runs += [measure(element, kind, seconds=1.5, steps=0)["rate"] for _ in range(2)]
            results[name] = statistics.median(runs)
            view.press("reset")
    return results


def every_control(names=DEMOS):
    with Bench.start() as bench:
        with bench.page() as page:
            page.goto("about:blank")
            empty = empty_rate(page)
        baseline = drag(bench, "figure_widget", 500, "line")["rate"]
        cases = [(host, n) for host in ("JupyterLab", "export") for n in (50, 5000)]
        title = f"Slowest controls, updates/s (empty page {empty:.1f}, FigureWidget {baseline:.1f})"
        report.table(title, "Demo", *(f"{host}, {n:,} rows" for host, n in cases))
        everything = []
        for name in names:
            demos = {n: build(name, houses(n), *PROBLEM) for n in (50, 5000)}
            results, left_out = [], DRAW_NOTHING.get(name, ())
            with bench.notebook(
                "from tests.catalog import build",
                *(f"build({name!r}, houses({n}), *PROBLEM)" for n in demos),
            ) as notebook:
                results += [
                    rates(DemoView(notebook.page, i), demo, 0.8 * empty, left_out)
                    for i, demo in enumerate(demos.values())
                ]
            with bench.page() as page:
                for demo in demos.values():
                    page.goto(demo.to_html(bench.lab.folder / "demo.html").as_uri())
                    results.append(rates(DemoView(page), demo, 0.8 * empty, left_out))
            everything += [rate for each in results for rate in each.values()]
            slowest = [min(each, key=each.get, default=None) for each in results]
            report.row(
                name,
                *(
                    f"{each[k]:.0f} ({k})" if k else "none"
                    for each, k in zip(results, slowest, strict=True)
                ),
            )
    report.table(f"All {len(everything)} measurements", "Measure", "Result (target)")
    report.row("median, updates/s", statistics.median(everything))
    report.row("how many are under 80% of the empty page", sum(r < 0.8 * empty for r in everything))
    report.target("slowest ÷ the empty page", min(everything) / empty, "≥", 0.8)
    report.target("slowest ÷ FigureWidget's line of 500 points", min(everything) / baseline, "≥", 5)
