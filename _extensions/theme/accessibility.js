// The deck's menu plugin leaves its button unnamed, and its list out of the keyboard's reach.
function mendSlideMenu() {
  document.querySelector(".slide-menu-button a").ariaLabel = "Slide menu";
  for (const panel of document.querySelectorAll(".slide-menu-panel")) panel.tabIndex = 0;
}
if (window.Reveal?.isReady()) mendSlideMenu();
else window.Reveal?.on("ready", mendSlideMenu);
