// One exercise in use: its editor, its saved code, its buttons and its verdict.
import { createEditor } from "./editor.js";
import { runPython, stopPython } from "./python.js";

const KEYS = "Ctrl+Enter runs. Tab indents; Esc, then Tab, leaves the editor.";
const SLOW_MS = 5000;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

const styled = new Promise((onload, onerror) => {
  const href = new URL("workbench.css", import.meta.url);
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }));
});

function verdictBox({ passed, heading, message, evidence }) {
  const words = message.split("`").map((part, i) => (i % 2 ? element("code", "", part) : part));
  const box = element("div", passed ? "verdict passed" : "verdict");
  box.append(element("p", "", element("strong", "", heading), " ", ...words));
  if (evidence) box.append(element("pre", "", evidence));
  return box;
}

export async function openWorkbench({ name, key, still, bar }) {
  await styled;
  const [runButton, editButton, status] = bar.children;
  const starter = still.querySelector("code").textContent;
  const resetButton = element("button", "reset", "Reset");
  const progress = Object.assign(element("progress", ""), { hidden: true, ariaLabel: "Download of Python" });
  const printed = Object.assign(element("pre", "printed"), { tabIndex: 0 });
  const result = Object.assign(element("div", "result"), { ariaLive: "polite" });
  const keys = Object.assign(element("p", "coding-keys", KEYS), { id: `keys-${name}` });
  let beforeReset = null;
  let isRunning = false;
  let isFromOtherTab = false;

  function saved() {
    try {
      return localStorage.getItem(key) ?? starter;
    } catch {
      return starter;
    }
  }

  function changed(code) {
    beforeReset = null;
    resetButton.textContent = "Reset";
    result.classList.add("stale");
    if (isFromOtherTab) return;
    try {
      code === starter ? localStorage.removeItem(key) : localStorage.setItem(key, code);
    } catch {
      keys.textContent = `This browser will not save your code. ${KEYS}`;
    }
  }

  function clear() {
    printed.replaceChildren();
    result.replaceChildren();
    result.classList.remove("stale");
    editor.markLine(null);
  }

  async function run() {
    if (isRunning) return;
    const code = editor.code();
    let slow;
    const say = (text, isDownloading = false) => {
      if (status.textContent !== text) status.textContent = text;
      progress.hidden = !isDownloading;
    };
    clear();
    isRunning = true;
    runButton.textContent = "Stop";
    say("Starting Python…");
    const { verdict, failure } = await runPython(name, code, {
      downloaded(share) {
        progress.value = share;
        share < 1 ? say("Downloading Python…", true) : say("Starting Python…");
      },
      started() {
        say("Running…");
        slow = setTimeout(say, SLOW_MS, "Still running. Is there a loop that never ends?");
      },
      printed: (text) => printed.append(text),
    });
    clearTimeout(slow);
    isRunning = false;
    runButton.textContent = "Run";
    say(verdict || failure ? "" : "Stopped.");
    if (failure) result.append(verdictBox(failure));
    if (verdict) result.append(verdictBox(verdict));
    if (verdict && editor.code() === code) editor.markLine(verdict.line);
  }

  resetButton.onclick = () => {
    const [code, restored] = [editor.code(), beforeReset];
    if (isRunning) stopPython();
    editor.replace(restored ?? starter);
    clear();
    if (restored === null && code !== starter) {
      beforeReset = code;
      resetButton.textContent = "Undo reset";
    }
  };
  addEventListener("storage", (event) => {
    if (event.key !== key) return;
    isFromOtherTab = true;
    editor.replace(saved());
    isFromOtherTab = false;
  });

  // The theme colours what is inside a <code>, so the editor matches the listings in both themes.
  const frame = element("code", "sourceCode editor");
  still.replaceWith(frame);
  editButton.replaceWith(resetButton);
  bar.append(progress);
  bar.after(keys, printed, result);
  const label = `Your code for ${name}`;
  const editor = createEditor(frame, saved(), { label, describedBy: keys.id, changed, run });
  return { focus: editor.focus, run: () => (isRunning ? stopPython() : run()) };
}
