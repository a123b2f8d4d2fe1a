"""Exported demos in Firefox and WebKit, which Selenium drives on a virtual screen."""

import contextlib
import os
import shutil
import subprocess
from pathlib import Path

import pytest

import lindemo as ld
from lindemo.kit import colors
from lindemo.live import page as pages
from tests.browser import hosts
from tests.browser.dragging import LINE, PLANE, mse
from tests.browser.driver import as_array, where

pytestmark = [pytest.mark.thorough, hosts.needs("selenium")]


def program(*names):
    return next(filter(None, map(shutil.which, map(str, names))), None) or pytest.skip(
        f"no {names[0]}"
    )


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """The variables for a browser that draws on a virtual screen, with a home of its own."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        display = f":{int(screen.stdout.readline())}"
        yield {**os.environ, "DISPLAY": display, "HOME": str(tmp_path_factory.mktemp("home"))}
        screen.terminate()


def firefox(webdriver, environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.set_preference("webgl.force-enabled", True)
    service = webdriver.FirefoxService(program("geckodriver"), env=environment)
    return webdriver.Firefox(options, service)


def webkit(webdriver, environment):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = program(
        "MiniBrowser", *Path("/usr/lib").glob("*/webkit*/MiniBrowser")
    )
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(options, service)


# Selenium's WebKitGTK driver calls Selenium in a way that it deprecates.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")
@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_line_and_a_plane_follow_the_mouse_and_come_back(start, environment, tmp_path):
    from selenium import webdriver
    from selenium.webdriver.support.wait import WebDriverWait

    demos = [ld.tune_demo(ld.load_dataset("commute"), "minutes", x) for x in (LINE, PLANE)]
    body = "".join(pages.embed(demo.snapshot()) for demo in demos)
    (tmp_path / "page.html").write_text(pages.document("Two demos", body), "utf-8")

    with contextlib.ExitStack() as stack:
        browser = stack.enter_context(start(webdriver, environment))
        browser.set_window_size(1280, 950)
        until = WebDriverWait(browser, 40, 0.1).until

        def find(index, selector):
            roots = browser.find_elements("css selector", ".lindemo")[index : index + 1]
            return next((e for r in roots for e in r.find_elements("css selector", selector)), None)

        def show(index):
            root = until(lambda _: find(index, ".ld-demo"))
            browser.execute_script("arguments[0].scrollIntoView()", root)
            until(lambda _: find(index, ".ld-panels [data-drawn=plotly]"))

        def shown(index):
            return float(find(index, "[data-readout=mse]").get_attribute("data-value"))

        def weights(index, x):
            boxes = [find(index, f"[data-box=w{i}]") for i in range(len(x) + 1)]
            return [float(box.get_property("value").replace("−", "-")) for box in boxes]

        browser.get((tmp_path / "page.html").as_uri())
        for index, x in enumerate([LINE, PLANE]):
            show(index)
            stage = find(index, ".ld-panels .ld-stage")
            first, before = shown(index), as_array(stage.screenshot_as_png)
            for name in ("w1", "w0"):
                thumb = find(index, f"[data-control={name}]")
                drag = webdriver.ActionChains(browser, 50).click_and_hold(thumb)
                drag.move_by_offset(-15, 0).move_by_offset(-15, 0).release().perform()
            until(lambda _, index=index, first=first: shown(index) != first)
            until(
                lambda _, i=index, x=x: shown(i) == pytest.approx(mse(x, weights(i, x)), rel=1e-6)
            )
            after = as_array(stage.screenshot_as_png)
            assert len(where(after, colors.DATA, 35)) > 100
            assert (after != before).any(axis=2).mean() > 0.002

        tuned = [shown(0), shown(1)]
        find(1, "[data-action=link]").click()
        address = until(lambda _: find(1, "[aria-label=Link]")).get_property("value")
        browser.get("about:blank")
        browser.get(address)
        show(0)
        find(0, "[data-action=restore]").click()
        until(lambda _: find(1, ".ld-demo") and [shown(0), shown(1)] == tuned)
