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


@pytest.fixture(scope="module")
def browser(start_browser):
    with start_browser() as driver:
        driver.set_script_timeout(180)
        driver.script.pin(RECORD_FAULTS)
        yield driver


@pytest.fixture(scope="module")
def address():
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
