// The search dialog. It loads what it needs as classic scripts, which also work from file://.
(() => {
  const self = document.currentScript;
  const site = new URL("../../../", self.src);
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const load = (address) =>
    new Promise((onload, onerror) => {
      document.head.append(make("script", { src: new URL(address, self.src), onload, onerror }));
    });

  const input = make("input", { type: "search", ariaLabel: "Search the course", placeholder: "Search the course" });
  const close = make("button", { type: "button", onclick: () => dialog.close() }, "Close");
  const form = make("form", { role: "search" }, input, close);
  const status = make("p", { role: "status" });
  const list = make("ol");
  const dialog = make("dialog", { id: "search", ariaLabel: "Search" }, make("div", {}, form, status, list));

  let ready;
  async function show() {
    ready ??= Promise.all([self.dataset.library, "ranking.js", `${site}search.js`].map(load)).then(() =>
      makeSearch(searchSections),
    );
    const search = await ready.catch(() => (ready = null));
    if (!search) return status.replaceChildren("The search could not be loaded. Type to try again.");
    const hits = search(input.value);
    list.replaceChildren(...hits.map(item));
    status.textContent = !input.value.trim() ? "" : hits.length ? `Best matches: ${hits.length}` : "Nothing found.";
  }

  function item({ address, page, heading, excerpt }) {
    const marked = excerpt.map(({ text, matches }) => (matches ? make("mark", {}, text) : text));
    const where = heading === page ? "" : make("small", {}, page);
    const link = make("a", { href: new URL(address, site) }, make("b", {}, heading), " ", where, make("p", {}, ...marked));
    return make("li", { onclick: () => dialog.close() }, link);
  }

  function open() {
    dialog.showModal();
    input.select();
    show();
  }

  input.oninput = show;
  form.onsubmit = (event) => {
    event.preventDefault();
    show().then(() => list.querySelector("a")?.click());
  };
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  dialog.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const stops = [input, ...list.querySelectorAll("a")];
    if (step) stops[stops.indexOf(document.activeElement) + step]?.focus();
    else if (event.key === "Escape") dialog.close();
    else return;
    event.preventDefault();
  };
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.closest("input, textarea, [contenteditable]")) return;
    event.preventDefault();
    open();
  });

  const button = (...label) =>
    make("button", { className: "open-search", ariaLabel: "Search", onclick: open }, make("i", { className: "bi bi-search" }), ...label);
  document.body.append(dialog);
  document.querySelector(".sidebar-menu-container")?.before(button("Search"));
  document.querySelector(".quarto-secondary-nav > div")?.append(button());
})();
