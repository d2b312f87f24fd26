// Shows the state that the slider points at. Every state was computed in Python.
for (const explorable of document.querySelectorAll(".explorable:has(input[hidden])")) {
  const find = (selector) => explorable.querySelector(selector);
  const states = JSON.parse(find("script").textContent);
  const slider = find("input");

  const show = () => {
    const [setting, readout, ...shapes] = states[slider.value];
    for (const shape of explorable.querySelectorAll("[data-shape]")) {
      const [left, bottom, across, up] = shape.dataset.frame.split(" ").map(Number);
      const place = (_, x, y) => `${(left + x * across).toFixed(1)},${(bottom - y * up).toFixed(1)}`;
      const placed = shapes[shape.dataset.shape].replace(/(\d+),(\d+)/g, place);
      shape.setAttribute(shape.tagName === "path" ? "d" : "transform", placed);
    }
    slider.setAttribute("aria-valuetext", setting);
    find(".explorable-setting").textContent = setting;
    find("output").textContent = readout;
  };

  slider.addEventListener("input", show);
  // The slider keeps its arrow keys. Any other key goes back to the slides, as from a clicker.
  slider.addEventListener("keydown", (event) => {
    if (/^(Arrow|Home$|End$)/.test(event.key)) event.stopPropagation();
    else if (window.Reveal && !["Tab", "Shift"].includes(event.key)) slider.blur();
  });
  slider.hidden = find(".explorable-prompt").hidden = false;
  show();
}
