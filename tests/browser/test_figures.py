"""Every figure of every page, measured as the reader sees it."""

import pytest
from in_browser import OPEN_ANSWERS
from rendered import PAGES, soup

ILLUSTRATED = [page for page in PAGES if soup(page).select("main svg.drawing")]
MEASURE = """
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


@pytest.mark.parametrize("page", ILLUSTRATED)
def test_figures_can_be_read_at_every_width(show, resize, page):
    browser = show(page)
    browser.execute_script(OPEN_ANSWERS)
    faults = []
    for width in (360, 600, 800, 1024, 1366):
        resize(width)
        figures = browser.execute_script(MEASURE)
        assert figures
        for figure in figures:
            found, size = figure["faults"], figure["smallest"]
            is_unlike_caption = figure["caption"] and abs(size / figure["caption"] - 1) > 0.1
            if size < 11 or (width == 1366 and is_unlike_caption):
                found.append(f"the text is {size:.1f} px")
            faults += [f"{figure['name']} at {width} px: {fault}" for fault in found]
    assert not faults, "\n".join(faults)
