const MINUTE = 60_000;

document.querySelectorAll(".countdown").forEach((countdown, number) => {
  const find = (selector) => countdown.querySelector(selector);
  const [clock, toggle, field] = [find("[role=timer]"), find(".toggle"), find("input")];
  const full = countdown.dataset.minutes * MINUTE;
  const key = `countdown ${number} of ${full} at ${location.pathname}`;

  // The state is { left } when stopped and { deadline } when running, which keeps time in a
  // background tab and over a reload. It lives in a field, which is what the speaker view follows.
  const state = () => (field.value ? JSON.parse(field.value) : { left: full });
  const isRunning = () => "deadline" in state();
  const timeLeft = () => Math.max(state().left ?? state().deadline - Date.now(), 0);

  const show = () => {
    const seconds = Math.ceil(timeLeft() / 1000);
    clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const label = seconds === 0 ? "Time is up" : isRunning() ? "Pause" : "Start";
    if (toggle.textContent !== label) toggle.textContent = label;
    toggle.disabled = seconds === 0;
    countdown.classList.toggle("over", seconds === 0);
  };

  const set = (left, running) => {
    field.value = JSON.stringify(running ? { deadline: Date.now() + left } : { left });
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };

  // A browser that is told to keep no site data refuses, and the clock then runs without it.
  const withStorage = (use) => {
    try {
      use(sessionStorage);
    } catch {}
    show();
  };
  const restore = () => withStorage((storage) => (field.value = storage.getItem(key) ?? ""));
  field.addEventListener("input", () => withStorage((storage) => storage.setItem(key, field.value)));

  countdown.addEventListener("click", ({ target, detail: clicks }) => {
    if (!target.matches("button")) return;
    if (target === toggle) set(timeLeft(), !isRunning());
    else if (target.dataset.add) set(timeLeft() + target.dataset.add * MINUTE, isRunning());
    else set(full, false);
    // Otherwise the next Space would press the button again, as well as turn the slide.
    if (clicks) target.blur();
  });

  addEventListener("pageshow", ({ persisted }) => persisted && restore());
  setInterval(() => isRunning() && show(), 250);
  restore();
});
