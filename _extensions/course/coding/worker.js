// Runs regcourse.exercises in Pyodide, and tells python.js how it is going.
const RUNTIME = new URL("../../../python/", import.meta.url).href;
const MOST_PRINTED = 10_000;
const ENTRY = `
import json
from regcourse.exercises import load, run

def verdict_on(name, code):
    verdict = run(load(name), code)
    return json.dumps({**vars(verdict), "heading": verdict.heading})

verdict_on`;

const tell = (kind, value) => postMessage([kind, value]);
const fail = (error) => tell("failed", String(error).trim().split("\n").at(-1));
let room, python;

// Pyodide reports no progress, and waits for ever if a download fails. So we watch what it fetches.
function watchDownloads(total) {
  const plainFetch = fetch;
  let bytes = 0;
  async function count(response) {
    const reader = response.body.getReader();
    for (let part; !(part = await reader.read()).done; ) {
      tell("downloaded", (bytes += part.value.length) / total);
    }
  }
  self.fetch = (...request) => {
    const response = plainFetch(...request).then(found);
    response.then((whole) => count(whole.clone())).catch(fail);
    return response;
  };
  return () => (self.fetch = plainFetch);
}

function found(response) {
  if (response.ok) return response;
  throw new Error(`${response.status} for ${response.url}`);
}

function printer() {
  const decoder = new TextDecoder();
  return {
    isatty: true, // so that each line arrives at once, even from a loop that never ends
    write(bytes) {
      if (room >= 0) {
        const text = decoder.decode(bytes, { stream: true });
        tell("printed", text.length > room ? `${text.slice(0, room)}\n… and more, not shown.` : text);
        room -= text.length;
      }
      return bytes.length;
    },
  };
}

async function start() {
  const get = (name, options) => fetch(RUNTIME + name, options).then(found);
  const bytesOf = async (name, options) => (await get(name, options)).arrayBuffer();
  const [{ loadPyodide }, manifest, exercises] = await Promise.all([
    import(`${RUNTIME}pyodide.mjs`),
    get("manifest.json").then((response) => response.json()),
    bytesOf("exercises.zip", { cache: "no-cache" }),
  ]);
  const stopWatching = watchDownloads(manifest.bytes);
  const [pyodide, numpy] = await Promise.all([
    loadPyodide({ indexURL: RUNTIME, lockFileContents: manifest.lock }),
    bytesOf("numpy.zip"),
  ]);
  stopWatching();
  for (const archive of [numpy, exercises]) pyodide.unpackArchive(archive, "zip");
  pyodide.setStdin({ error: true });
  pyodide.setStdout(printer());
  pyodide.setStderr(printer());
  return { verdictOn: pyodide.runPython(ENTRY), flush: pyodide.runPython("import sys; sys.stdout.flush") };
}

onmessage = async ({ data: { name, code } }) => {
  try {
    const { verdictOn, flush } = await (python ??= start());
    room = MOST_PRINTED;
    tell("started");
    const verdict = JSON.parse(verdictOn(name, code));
    flush();
    tell("verdict", verdict);
  } catch (error) {
    fail(error);
  }
};
