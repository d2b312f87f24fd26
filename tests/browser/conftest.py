from contextlib import ExitStack
from functools import cache

import pytest
from in_browser import settle
from rendered import SITE

from coursekit.site import browser as browsers

# Runs before each page's own scripts. A file that fails to load raises an error event too.
RECORD_FAULTS = """() => {
  window.faults = [];
  addEventListener("error", (e) => faults.push(e.message || e.target.src || e.target.href), true);
  addEventListener("unhandledrejection", (e) => faults.push(String(e.reason)));
  console.error = (...words) => faults.push(words.join(" "));
}"""


def pytest_generate_tests(metafunc):
    if "start_browser" in metafunc.fixturenames:
        names = metafunc.config.getoption("browsers").split()
        metafunc.parametrize("start_browser", names, indirect=True, scope="module")


@pytest.fixture(scope="module")
def start_browser(request):
    return getattr(browsers, request.param)


@pytest.fixture(scope="session")
def running():
    """Starts each kind of browser once."""
    with ExitStack() as started:

        @cache
        def running(start_browser):
            driver = started.enter_context(start_browser())
            driver.set_script_timeout(180)
            driver.script.pin(RECORD_FAULTS)
            return driver

        yield running


@pytest.fixture(scope="module")
def browser(start_browser, running):
    yield (driver := running(start_browser))
    driver.get("about:blank")


@pytest.fixture(scope="module")
def address():
    """A new port for each file of tests, and so nothing in the browser's storage."""
    with browsers.serve(SITE) as served:
        yield served


@pytest.fixture
def show(browser, address):
    def show(page, width=1280, height=720, anchor=""):
        browsers.visit(browser, f"{address}{page}.html{anchor}", width, height)
        return browser

    return show


@pytest.fixture
def resize(browser):
    def resize(width, height=740):
        viewport, window = {"width": width, "height": height}, browser.current_window_handle
        browser.browsing_context.set_viewport(context=window, viewport=viewport)
        settle(browser)

    return resize
