// What the browser remembers. Where storage is refused, it lasts as long as the page.
window.practiceRecord = (() => {
  const key = `practice ${location.pathname.replace(/\.html$/, "")}`;

  // Read afresh each time, since another tab may have written to it.
  const remembered = (storage) => {
    let held = {};
    let isStored = true;
    const read = () => {
      try {
        if (isStored) held = Object(JSON.parse(window[storage].getItem(key)));
      } catch {}
      return held;
    };
    const write = (changes) => {
      held = { ...read(), ...changes };
      try {
        window[storage].setItem(key, JSON.stringify(held));
      } catch {
        isStored = false;
      }
    };
    return { read, write };
  };

  return {
    // By template: { shown, missed }, how often it has been set and whether it last went wrong.
    history: remembered("localStorage"),
    // This tab's topic, problem and answer, for Back and reload.
    place: remembered("sessionStorage"),
  };
})();
