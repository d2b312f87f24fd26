"""The coding exercises, used as a student uses them."""

import shutil

import pytest
from in_browser import axe_violations, faults, find, press, settle, switch_theme, wait_for
from rendered import LECTURE, SITE
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from coursekit.site.browser import serve, visit
from regcourse.exercises import NAMES, load

BOX = "#code-lasso-one-column"
THRESHOLD = load("lasso_one_column")
REQUESTS = "return performance.getEntriesByType('resource').map((entry) => entry.name).join()"


@pytest.fixture
def page(show):
    browser = show(LECTURE)
    yield browser
    browser.execute_script("localStorage.clear()")


def part(browser, selector):
    return find(browser, f"{BOX} {selector}")


def click(browser, selector):
    target = part(browser, selector)
    browser.execute_script(
        "arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })", target
    )
    target.click()


def until(browser, selector, words=""):
    script = f"return document.querySelector('{BOX} {selector}')?.textContent"
    wait = WebDriverWait(browser, 120, 0.05)
    return wait.until(lambda _: words in (text := browser.execute_script(script) or "") and text)


def code(browser):
    until(browser, ".cm-content")
    script = "return [...arguments[0].children].map((line) => line.textContent).join('\\n')"
    return browser.execute_script(script, part(browser, ".cm-content"))


def write(browser, source):
    """Select all, and paste."""
    if browser.find_elements("css selector", f"{BOX} .edit"):
        click(browser, ".edit")
    until(browser, ".cm-content")
    click(browser, ".cm-line")
    select_all = Keys.COMMAND if browser.capabilities["platformName"] == "mac" else Keys.CONTROL
    ActionChains(browser).key_down(select_all).send_keys("a").key_up(select_all).perform()
    browser.execute_script(
        """const clipboardData = { getData: () => arguments[1] };
        arguments[0].dispatchEvent(Object.assign(new Event("paste"), { clipboardData }))""",
        part(browser, ".cm-content"),
        source,
    )


def run(browser, source):
    write(browser, source)
    click(browser, ".run")
    return until(browser, ".verdict")


def test_from_the_first_run_through_mistakes_to_the_answer(page, resize):
    for name in ("python/", "workbench", "worker"):
        assert name not in page.execute_script(REQUESTS)
    click(page, ".run")
    assert "before you began" in until(page, ".verdict")
    assert part(page, "progress").get_property("value") == 1
    assert part(page, ".printed").text.split()[:2] == ["[", "1."]

    assert "You subtracted c." in run(page, THRESHOLD.with_mistakes(THRESHOLD.mistakes[0]))
    verdict = run(page, "print('<b>é</b>', end='')\nraise ValueError('<b>')\nx = 1")
    assert "Error on line 2." in verdict and "ValueError: <b>" in verdict
    assert part(page, ".printed").text == "<b>é</b>"
    assert part(page, ".faulty").text == "raise ValueError('<b>')"
    for width in (1280, 360):
        resize(width)
        switch_theme(page)
        assert axe_violations(page) == []
        assert find(page, "html").get_property("scrollWidth") <= width

    assert "RecursionError" in run(page, "def f(): f()\nf()")
    assert "Error on line 1." in run(page, "input()")
    assert "Correct." in run(page, THRESHOLD.solution)
    everything = f"""from regcourse.exercises import load, proving
import numpy.fft, numpy.ma, numpy.polynomial, numpy.random, numpy.testing
for name in {NAMES}: proving.prove(load(name))
print("All sound")"""
    assert "needs a function" in run(page, everything)
    assert part(page, ".printed").text == "All sound"
    assert faults(page) == []


def test_an_endless_loop_can_be_stopped(page):
    write(page, "while True: print('again')")
    click(page, ".run")
    assert len(until(page, ".printed", "not shown")) < 11_000
    assert part(page, ".run").text == "Stop"
    click(page, ".run")
    until(page, "[role=status]", "Stopped.")
    assert "Correct." in run(page, THRESHOLD.solution)


def test_code_survives_a_reload_and_a_reset_can_be_undone(page):
    write(page, "mine = 1")
    page.refresh()
    assert code(page) == "mine = 1"
    click(page, ".reset")
    assert code(page) == THRESHOLD.first_draft
    click(page, ".reset")
    assert code(page) == "mine = 1"
    click(page, ".reset")
    page.refresh()
    assert part(page, "[data-exercise]").text == THRESHOLD.first_draft


def test_a_second_tab_shares_the_code_and_does_not_overwrite_it(page):
    write(page, "first = 1")
    first, address = page.current_window_handle, page.current_url
    page.switch_to.new_window("tab")
    page.get(address)
    assert code(page) == "first = 1"
    write(page, "second = 2")
    page.close()
    page.switch_to.window(first)
    until(page, ".cm-content", "second = 2")


def test_the_keyboard_can_edit_and_is_never_trapped(page):
    def is_on(selector):
        return page.switch_to.active_element == part(page, selector)

    def back():
        ActionChains(page).key_down(Keys.SHIFT).send_keys(Keys.TAB).key_up(Keys.SHIFT).perform()

    part(page, ".edit").send_keys(Keys.ENTER)
    code(page)
    settle(page)
    press(page, "if 4/2:", Keys.ENTER, Keys.TAB, "x", Keys.ENTER)
    typed = code(page)
    assert typed.startswith("if 4/2:\n        x\n")
    press(page, Keys.ESCAPE, Keys.TAB)
    assert is_on(".run")
    back()
    assert is_on(".cm-content")
    press(page, Keys.TAB)
    assert is_on(".run") and code(page) == typed


def test_a_failed_download_says_so_and_can_be_tried_again(browser, tmp_path):
    for name in ("lectures", "site_libs", "python"):
        shutil.copytree(SITE / name, tmp_path / name)
    wasm = tmp_path / "python/pyodide.asm.wasm"
    wasm.unlink()
    with serve(tmp_path) as address:
        visit(browser, f"{address}{LECTURE}.html")
        assert "Python did not load." in run(browser, THRESHOLD.solution)
        shutil.copy(SITE / "python" / wasm.name, wasm)
        click(browser, ".run")
        until(browser, ".verdict", "Correct.")


def test_from_a_file_it_reads_as_an_ordinary_exercise(browser):
    visit(browser, (SITE / f"{LECTURE}.html").as_uri())
    wait_for(browser, f"return document.querySelector('{BOX} .coding-bar')")
    text = find(browser, BOX).text
    assert "def lasso_one_column" in text and "notebook" in text and "np.maximum" not in text
    assert not browser.find_elements("css selector", ".coding-bar button")
    click(browser, "summary")
    assert "np.maximum" in find(browser, BOX).text
