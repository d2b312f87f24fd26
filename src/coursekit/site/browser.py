"""A headless browser and a local server, for the PDFs, the tests and the benchmark."""

import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait

CHROMIUM_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)


def firefox(javascript: bool = True) -> WebDriver:
    driver = Path(_find("geckodriver"))
    options = webdriver.FirefoxOptions()
    options.binary_location = str(firefox_program(driver.parent))
    options.add_argument("--headless")
    options.set_preference("javascript.enabled", javascript)
    options.enable_bidi = True
    # The desktop libraries that were installed beside it, for machines that have none.
    environment = os.environ | {"LD_LIBRARY_PATH": str(driver.parents[1] / "lib")}
    return webdriver.Firefox(options, webdriver.FirefoxService(str(driver), env=environment))


def firefox_program(folder: Path) -> Path:
    """Where conda-forge puts it, on Linux or on macOS. Its `bin/firefox` is only a launcher."""
    for inside in ("firefox", "Contents/MacOS/firefox"):
        if (path := folder / "FirefoxApp" / inside).is_file():
            return path
    raise FileNotFoundError(f"{folder} holds no Firefox; `make pdf` or `make test` installs it")


def chromium(javascript: bool = True) -> WebDriver:
    options = webdriver.ChromeOptions()
    options.binary_location = _find(os.environ.get("CHROME_BIN", "chromium"))
    for flag in CHROMIUM_FLAGS.split() + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    setting = {"profile.managed_default_content_settings.javascript": 1 if javascript else 2}
    options.add_experimental_option("prefs", setting)
    options.enable_bidi = True
    return webdriver.Chrome(options, webdriver.ChromeService(_find("chromedriver")))


def _find(program: str) -> str:
    if path := shutil.which(program):
        return path
    raise FileNotFoundError(f"{program} is not on the path")


def visit(browser: WebDriver, address: str, width: int = 1280, height: int = 720) -> None:
    """Load a page at this size, and wait for its fonts and, on a deck, for reveal.js."""
    viewport = {"width": width, "height": height}
    browser.get("about:blank")
    browser.browsing_context.set_viewport(context=browser.current_window_handle, viewport=viewport)
    browser.get(address)
    WebDriverWait(browser, 60, 0.05).until(
        lambda _: browser.execute_script("return !window.Reveal || Reveal.isReady()")
    )
    browser.execute_script("return document.fonts.ready.then(() => null)")


@contextmanager
def serve(site: Path) -> Iterator[str]:
    """Serve the site on this machine under a sub-path, as GitHub Pages does. Yields its address."""
    prefix = "/course"

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, format: str, *args: object) -> None:
            pass

        def translate_path(self, path: str) -> str:
            inside = path.startswith(f"{prefix}/")
            return super().translate_path(path.removeprefix(prefix) if inside else "/outside")

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(site))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{prefix}/"
        finally:
            server.shutdown()
