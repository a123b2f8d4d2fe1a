"""Exported pages beside Altair's and Bokeh's: the first drag, and a drag on a slow processor."""

import contextlib
import gzip
import http.server
import statistics
import subprocess
import sys
import threading

import lindemo as ld
from benchmarks import peers, report
from benchmarks.bench import Bench, measure
from benchmarks.controls import SHAPES, empty_rate
from benchmarks.tables import houses
from lindemo.datasets import shipped
from tests.browser.driver import DemoView

SLOW = dict(offline=False, latency=150, downloadThroughput=200_000, uploadThroughput=200_000)
PEERS = {"Altair": peers.altair_page, "Bokeh": peers.bokeh_page}


@contextlib.contextmanager
def serving(pages):
    """Yield the address under which these pages are served by name, gzipped, on the loopback."""
    packed = {f"/{name}": gzip.compress(html) for name, html in pages.items()}

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path in packed else 404)
            self.send_header("Content-Type", "text/html")
            self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            with contextlib.suppress(OSError):  # The page is closed once it is live.
                self.wfile.write(packed.get(self.path, b""))

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def pages_of(n, folder):
    table, pages = houses(n), {}
    for shape, columns in SHAPES.items():
        pages[shape] = ld.tune_demo(table, "price", columns).to_html(folder / "a.html").read_bytes()
    return pages | {name: page(table).encode() for name, page in PEERS.items()}


def lecture(folder):
    notebook = shipped("notebooks") / "lectures" / "multiple-linear-regression.ipynb"
    command = [sys.executable, "-m", "lindemo", "export", notebook, "-o", folder / "lecture"]
    subprocess.run(command, check=True, capture_output=True)
    return next((folder / "lecture").glob("*.html")).read_bytes()


def first_drag(bench, address, slow):
    with bench.page() as page:
        if slow:
            network = page.context.new_cdp_session(page)
            network.send("Network.enable")
            network.send("Network.emulateNetworkConditions", SLOW)
        page.goto(address, wait_until="commit")
        return page.evaluate("firstDrag()")


def first_drags(bench):
    pages = pages_of(500, bench.lab.folder) | {"lecture": lecture(bench.lab.folder)}
    with serving(pages) as root:
        times = {(name, slow): [] for slow in (False, True) for name in pages}
        for _ in range(3):  # In turns, so that all share whatever else the machine does.
            for (name, slow), runs in times.items():
                runs.append(first_drag(bench, f"{root}/{name}", slow))
    ms = {key: statistics.median(runs) for key, runs in times.items()}
    header = "Page", "kB gzipped", "No throttle, ms", "÷ Altair", "1.6 Mbit/s, ms", "÷ Altair"
    report.table("From navigation to a working drag, 500 points", *header)
    for name, html in pages.items():
        cells = []
        for slow, limit in [(False, 1), (True, 0.5)]:
            share = ms[name, slow] / ms["Altair", slow]
            if name not in PEERS:
                limit *= 1.5 if name == "lecture" else 1
                share = report.judged(f"first drag, {name}, {slow=}", share, "≤", limit)
            cells += [ms[name, slow], share]
        report.row(name, len(gzip.compress(html)) / 1e3, *cells)


def throttled_rate(bench, address, name):
    with bench.page() as page:
        page.goto(address)
        page.evaluate("firstDrag()")
        element = (
            DemoView(page).control("w1") if name in SHAPES else page.locator("input, body").last
        )
        page.wait_for_timeout(500)
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        kind = "bokeh" if name == "Bokeh" else "control"
        return statistics.median(measure(element, kind, 1.2, 0)["rate"] for _ in range(3))


def slow_processor(bench):
    with bench.page() as page:
        page.goto("about:blank")
        display = empty_rate(page)
    header = "Points", *PEERS, *(f"lindemo, {shape}" for shape in SHAPES), "Line ÷ the better peer"
    report.table(f"A drag with the CPU throttled 4×, updates/s (display {display:.1f})", *header)
    for n in (500, 5000):
        pages = pages_of(n, bench.lab.folder)
        with serving(pages) as root:
            rates = {name: throttled_rate(bench, f"{root}/{name}", name) for name in pages}
        ours, times = [rates[s] for s in SHAPES], rates["line"] / max(rates[p] for p in PEERS)
        if n == 500:
            ours = [report.judged(f"throttled {s}", rates[s], "≥", 0.9 * display) for s in SHAPES]
        else:
            times = report.judged("throttled, 5,000 points", times, "≥", 5)
        report.row(n, *(rates[peer] for peer in PEERS), *ours, times)


def run():
    with Bench.start() as bench:
        first_drags(bench)
        slow_processor(bench)
