// What pdf.py does to a page in the browser before it prints it.

// Links to the temporary server would be dead in the PDF.
function publishLinks(served, published) {
  for (const link of document.querySelectorAll("a[href]")) {
    if (!link.href.startsWith(served)) continue;
    if (link.hash && link.pathname === location.pathname) link.href = link.hash;
    else if (published) link.href = published + link.href.slice(served.length);
    else link.replaceWith(...link.childNodes);
  }
}

// Firefox ignores break-after: avoid, so a heading goes in one unbreakable box with what follows.
// So does a sentence that leads into a formula, a list or code.
function keepHeadingsWithText() {
  const leadsOn = (block) =>
    block.matches("h2, h3, h4") || (block.matches("p") && /[:,\w]\s*$/.test(block.textContent));
  for (const block of [...document.querySelectorAll("main section > *")].reverse()) {
    let next = block.nextElementSibling;
    while (next && !next.offsetHeight) next = next.nextElementSibling;
    if (!next || !leadsOn(block)) continue;
    const box = document.createElement("div");
    box.style.breakInside = "avoid";
    if (next.matches("section")) next.prepend(box);
    else next.before(box);
    box.append(block, box.nextElementSibling);
  }
}

function showOnlyFooters(label, pages, style) {
  const font = getComputedStyle(document.querySelector("h1")).fontFamily;
  const body = document.createElement("body");
  for (let page = 1; page <= pages; page++) {
    const footer = body.appendChild(document.createElement("div"));
    footer.style.cssText = `display: flex; align-items: end; justify-content: space-between;
      box-sizing: border-box; height: 100vh; color: #565e68; font-family: ${font}; ${style}`;
    for (const text of [label, `${page} / ${pages}`]) {
      footer.appendChild(document.createElement("span")).textContent = text;
    }
  }
  document.body = body;
  for (const element of [document.documentElement, body]) {
    element.style.cssText = "all: initial !important; display: block !important";
  }
  return document.fonts.ready.then(() => null);
}
