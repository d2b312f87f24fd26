"""What the browser tests ask of a loaded page."""

from rendered import ROOT
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

AXE = ROOT / ".tools/browser/node_modules/axe-core/axe.min.js"
OPEN_ANSWERS = "document.querySelectorAll('main details').forEach((d) => (d.open = true))"
MEASURE_FIGURES = """
const shown = (element) => element.getBoundingClientRect().width > 0;
// A line of text is a quarter taller than its letters.
const letters = (text) => {
  const { left, right, top, bottom } = text.getBoundingClientRect();
  const spare = Math.min(right - left, bottom - top) / 5;
  return text.getScreenCTM().b
    ? { left: left + spare, right: right - spare, top, bottom }
    : { left, right, top: top + spare, bottom: bottom - spare };
};
const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const within = (a, b) =>
  a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;
const words = (texts) => texts.map((text) => text.textContent);
const size = (element) => parseFloat(getComputedStyle(element).fontSize);

return [...document.querySelectorAll("main svg.drawing")].map((drawing) => {
  const texts = [...drawing.querySelectorAll("text")].filter(shown);
  const boxes = texts.map(letters);
  const caption = drawing.closest("figure")?.querySelector("figcaption");
  const scale = ({ a, b }) => Math.hypot(a, b);
  const axes = [...drawing.querySelectorAll(".axis")].filter(shown)
    .filter((axis) => !axis.querySelector(".axis-name"))
    .map((axis) => words([...axis.querySelectorAll("text")]));
  return {
    name: drawing.closest("[id^=fig-]")?.id,
    smallest: Math.min(...texts.map((text) => size(text) * scale(text.getScreenCTM()))),
    caption: caption && size(caption),
    faults: [
      ...words(texts.filter((_, i) => boxes.some((box, j) => i !== j && meet(box, boxes[i]))))
        .map((text) => `${text} overlaps other text`),
      ...words(texts.filter((_, i) => !within(boxes[i], drawing.getBoundingClientRect())))
        .map((text) => `${text} is cut off`),
      ...axes.filter((ticks) => ticks.length && ticks.every((tick) => !/\\p{L}/u.test(tick)))
        .map((ticks) => `the axis marked ${ticks} has no name`),
    ],
  };
});"""


def faults(browser):
    """Console errors, failed loads, and requests to any other host."""
    return browser.execute_script("""
        const outside = (r) => new URL(r.name).host !== location.host && /^http/.test(r.name);
        const requests = performance.getEntriesByType("resource");
        return faults.concat(requests.filter((r) => outside(r) || r.responseStatus >= 400)
                                     .map((r) => r.name));""")


def axe_violations(browser):
    if not browser.execute_script("return !!window.axe"):
        # In the page's own realm, axe is a third faster than in the sandbox of `execute_script`.
        browser.script.execute(f"() => {{ {AXE.read_text(encoding='utf-8')} }}")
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


def switch_theme(browser):
    browser.execute_script("quartoToggleColorScheme()")
    wait_for_theme(browser)


def wait_for_theme(browser):
    """Wait for the theme's stylesheets to load, and for its colours to fade in."""
    links = "[...document.querySelectorAll('link[rel=stylesheet]')]"
    wait_for(browser, f"return {links}.every((link) => link.sheet)")
    settle(browser)
    wait_for(browser, "return document.getAnimations().length === 0")


def find(browser, selector):
    return browser.find_element("css selector", selector)
