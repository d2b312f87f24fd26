// A box that scrolls says so, and can be reached by keyboard. Which ones do depends on the window.
{
  const mark = (box) => {
    const sides = [];
    if (box.scrollLeft > 1) sides.push("left");
    if (box.scrollWidth - box.clientWidth - box.scrollLeft > 1) sides.push("right");
    if (sides.length) box.dataset.more = sides.join(" ");
    else delete box.dataset.more;
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  };
  const resized = new ResizeObserver((entries) => entries.forEach(({ target }) => mark(target)));
  const boxes = [
    ...document.querySelectorAll("pre, div.sourceCode, .cell-output-display, .katex-display, .table-scroll"),
  ].filter((box) => getComputedStyle(box).overflowX !== "visible");
  for (const box of boxes) {
    resized.observe(box);
    box.addEventListener("scroll", () => mark(box), { passive: true });
  }
  // A font that arrives late widens what is inside a box, and not the box.
  document.fonts.addEventListener("loadingdone", () => boxes.forEach(mark));
}
