"""A demo works before plotly.js has come, and without it."""

import http.server
import threading

from playwright.sync_api import expect

import lindemo as ld
from lindemo.kit import colors
from lindemo.live import page as pages
from tests.browser.dragging import LINE, PLANE, drag_and_check
from tests.browser.driver import DemoView, as_array, where


class SketchView(DemoView):
    """A demo as soon as it is drawn, with or without plotly.js."""

    def show(self):
        self.root.scroll_into_view_if_needed()
        drawn_by(self).wait_for()
        self.frames()


def tune(x):
    return ld.tune_demo(ld.load_dataset("commute"), "minutes", x)


def drawn_by(view):
    return view.root.locator(".ld-panels [data-drawn]").first


def test_a_demo_works_while_its_page_is_arriving_and_plotly_waits_for_the_hand(page, tmp_path):
    html = tune(LINE).to_html(tmp_path / "demo.html").read_bytes()
    cut, go_on = len(html) - 1_000_000, threading.Event()

    class Halting(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(html[:cut])
            go_on.wait(120)
            self.wfile.write(html[cut:])

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Halting) as server:
        threading.Thread(target=server.handle_request).start()
        page.goto(f"http://127.0.0.1:{server.server_port}", wait_until="commit")
        view = SketchView(page)
        drag_and_check(view, LINE)
        view.control("w1").hover()
        page.mouse.down()
        go_on.set()
        page.wait_for_load_state()
        page.wait_for_timeout(1500)
        expect(drawn_by(view)).to_have_attribute("data-drawn", "sketch")
        page.mouse.up()
        expect(drawn_by(view)).to_have_attribute("data-drawn", "plotly", timeout=60_000)


def test_static_outputs_follow_the_hosts_theme_and_print_with_no_plotly(page, tmp_path):
    places = (pages.place(tune(x).snapshot(), "demo") for x in (LINE, PLANE))
    outputs = "".join(map(pages.fragment, places))
    (tmp_path / "host.html").write_text(f'<!doctype html><meta charset="utf-8">{outputs}', "utf-8")
    page.goto((tmp_path / "host.html").as_uri())
    drag_and_check(view := SketchView(page), LINE)

    page.evaluate("document.documentElement.style.color = 'white'")
    expect(view.root).to_have_attribute("data-theme", "dark")
    page.evaluate("document.documentElement.style.color = 'black'")
    expect(view.root).to_have_attribute("data-theme", "light")

    page.emulate_media(media="print")
    expect(view.root.locator("[data-action=reset]")).to_be_hidden()
    plane = page.locator(".lindemo").nth(1).locator(".ld-panels .ld-stage").first
    assert len(where(as_array(plane.screenshot()), colors.DATA, 35)) > 100


def test_an_export_works_in_a_sandboxed_frame(page, tmp_path):
    tune(LINE).to_html(tmp_path / "demo.html")
    frame = '<iframe src="demo.html" sandbox="allow-scripts" width="100%" height="640"></iframe>'
    (tmp_path / "host.html").write_text(frame)
    page.goto((tmp_path / "host.html").as_uri())
    view = DemoView(page.frame_locator("iframe"))
    drag_and_check(view, LINE)
    view.press("link")  # With no clipboard, the address is there to be copied by hand.
    expect(view.root.get_by_role("textbox", name="Link")).to_be_focused()
