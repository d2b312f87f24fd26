for (const countdown of document.querySelectorAll(".countdown")) {
  const [clock, toggle, reset] = countdown.children;
  const full = countdown.dataset.minutes * 60_000;
  let remaining = full;
  // Counting from a deadline keeps time while the tab is in the background.
  let deadline = null;

  const show = () => {
    if (deadline) remaining = Math.max(deadline - Date.now(), 0);
    const seconds = Math.ceil(remaining / 1000);
    clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    toggle.textContent = deadline ? "Pause" : "Start";
    countdown.classList.toggle("over", seconds === 0);
  };

  toggle.addEventListener("click", () => {
    deadline = deadline ? null : Date.now() + remaining;
    show();
  });
  reset.addEventListener("click", () => {
    [remaining, deadline] = [full, null];
    show();
  });
  setInterval(() => deadline && show(), 250);
}
