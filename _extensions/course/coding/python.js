// The page's one Python. It lives in a worker, since only ending that can stop an endless loop.
const NOT_LOADED = {
  heading: "Python did not load.",
  message: "Check your connection, and press Run again. It needs a recent browser.",
};
const CRASHED = { heading: "Python crashed.", message: "Press Run to start it again." };

let worker = null;
let finish = null;

export function stopPython(ending = {}) {
  if (worker) worker.onmessage = worker.onerror = null;
  worker?.terminate();
  worker = null;
  finish?.(ending);
}

// Resolves to { verdict }, to { failure }, or to {} if it is stopped. A new run stops the last.
export function runPython(name, code, listeners) {
  if (finish) stopPython();
  return new Promise((resolve) => {
    let failure = NOT_LOADED;
    const fail = (evidence) => stopPython({ failure: { ...failure, evidence } });
    finish = (ending) => {
      finish = null;
      resolve(ending);
    };
    worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = (event) => {
      event.preventDefault();
      fail(event.message);
    };
    worker.onmessage = ({ data: [kind, value] }) => {
      if (kind === "started") failure = CRASHED;
      if (kind === "verdict") finish({ verdict: value });
      else if (kind === "failed") fail(value);
      else listeners[kind](value);
    };
    worker.postMessage({ name, code });
  });
}
