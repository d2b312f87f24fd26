// A link opens beside the deck. The speaker view copies the notes, and their links with them.
for (const link of document.querySelectorAll(".slides a[href]:not([href^='#'])")) {
  link.target = "_blank";
}

// reveal.js opens the fragments of every earlier slide, whether or not the class has seen them.
Reveal.on("beforeslidechange", () => {
  for (const answer of document.querySelectorAll("section:not(.present) .answer.fragment")) {
    answer.classList.remove("visible", "current-fragment");
  }
});

function mendMenu() {
  // The plugin leaves its button unnamed, and its lists out of the keyboard's reach.
  for (const button of document.querySelectorAll(".slide-menu-button a")) {
    button.ariaLabel = "Slide menu";
  }
  for (const panel of document.querySelectorAll(".slide-menu-panel")) panel.tabIndex = 0;

  // Leaving the scroll view rebuilds the slides from their HTML, with sliders and clocks dead.
  document.querySelector(".slide-tool-item:has([onclick*=ScrollView])")?.remove();
  Reveal.removeKeyBinding("R".charCodeAt(0));
}
mendMenu();
Reveal.on("menu-ready", mendMenu);
