"""What the browser tests ask of a loaded page."""

from rendered import ROOT
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

AXE = ROOT / ".tools/browser/node_modules/axe-core/axe.min.js"
OPEN_ANSWERS = "document.querySelectorAll('main details').forEach((d) => (d.open = true))"


def faults(browser):
    """Console errors, failed loads, and requests to any other host."""
    return browser.execute_script("""
        const outside = (r) => new URL(r.name).host !== location.host && /^http/.test(r.name);
        const requests = performance.getEntriesByType("resource");
        return faults.concat(requests.filter((r) => outside(r) || r.responseStatus >= 400)
                                     .map((r) => r.name));""")


def axe_violations(browser):
    if not browser.execute_script("return !!window.axe"):
        browser.execute_script(AXE.read_text(encoding="utf-8"))
    return browser.execute_script("""
        const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"];
        return axe.run({ runOnly, preload: false, resultTypes: ["violations"] }).then((result) =>
          result.violations.flatMap((rule) => rule.nodes.slice(0, 3).map((node) =>
            `${rule.id}: ${node.html.slice(0, 150)} ${node.failureSummary}`)));""")


def press(browser, *keys):
    ActionChains(browser, duration=0).send_keys(*keys).perform()


def wait_for(browser, script):
    return WebDriverWait(browser, 20, 0.05).until(lambda _: browser.execute_script(script))


def settle(browser):
    """Wait for the fonts, and for the page's scripts to answer whatever has just changed."""
    browser.execute_script("""return document.fonts.ready.then(() => new Promise((done) =>
        requestAnimationFrame(() => requestAnimationFrame(() => done()))))""")


def find(browser, selector):
    return browser.find_element("css selector", selector)
