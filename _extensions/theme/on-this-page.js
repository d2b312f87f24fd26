// A phone has no margin for the list of sections, so the top bar gets a copy.
{
  const sections = document.querySelector("#TOC > ul")?.cloneNode(true);
  const breadcrumbs = document.querySelector(".quarto-secondary-nav .quarto-page-breadcrumbs");
  if (sections && breadcrumbs) {
    for (const element of [sections, ...sections.querySelectorAll("ul, a")]) {
      for (const name of ["id", "class", "data-scroll-target"]) element.removeAttribute(name);
    }
    const menu = Object.assign(document.createElement("details"), { className: "on-this-page" });
    const summary = document.createElement("summary");
    summary.textContent = document.querySelector("#toc-title").textContent;
    menu.append(summary, sections);
    breadcrumbs.after(menu);

    addEventListener("click", ({ target }) => {
      if (target !== summary) menu.open = false;
    });
    menu.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      menu.open = false;
      summary.focus();
    });
  }
}
