// Offers Run and Edit under each coding exercise. Everything else loads when one is first used.
{
  const here = document.currentScript.src;
  const isServed = location.protocol !== "file:";

  for (const listing of document.querySelectorAll(".coding [data-exercise]")) {
    const still = listing.closest(".code-copy-outer-scaffold") ?? listing;
    const bar = Object.assign(document.createElement("div"), { className: "coding-bar" });
    still.after(bar);
    if (!isServed) {
      bar.textContent = "To run this, open the page from its website, or use the lesson’s notebook.";
      continue;
    }
    bar.innerHTML = `<button type="button" class="run">Run</button>
      <button type="button" class="edit">Edit</button>
      <span role="status">The first run downloads Python, about 9 MB.</span>`;
    const [run, edit, status] = bar.children;
    const name = listing.dataset.exercise;
    // One host may serve several courses.
    const key = `${new URL("../../..", here).pathname} exercise ${name}`;

    let opening;
    const open = () =>
      (opening ??= import(new URL("workbench.js", here))
        .then((module) => module.openWorkbench({ name, key, still, bar }))
        .catch((error) => {
          status.textContent = "The editor did not load. Check your connection, and reload the page.";
          throw error;
        }));
    run.onclick = async () => (await open()).run();
    edit.onclick = async () => (await open()).focus();
    listing.onclick = async ({ x, y }) => getSelection().isCollapsed && (await open()).focus({ x, y });
    try {
      if (localStorage.getItem(key) !== null) open();
    } catch {} // storage is blocked, so nothing was saved
  }
}
