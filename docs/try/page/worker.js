// Python runs here, so that the page never freezes. It answers each request in turn.

import { loadPyodide } from "./pyodide.js";
import createPyodideModule from "./pyodide.asm.js";
import { BYTES_TO_START } from "./sizes.js";

const here = (name) => new URL(name, import.meta.url).href;

// Pyodide reports no progress, so count the bytes of all that is fetched.
let bytes = 0;
const plainFetch = fetch;
self.fetch = async (...request) => {
  const response = await plainFetch(...request);
  if (!response.ok) throw Error(`${response.url} is missing`);
  countBytes(response.clone().body.getReader());
  return response;
};

async function countBytes(reader) {
  for (let part; !(part = await reader.read()).done;) {
    bytes += part.value.length;
    postMessage({ progress: Math.min(1, bytes / BYTES_TO_START) });
  }
}

// An import cannot wait for a promise, and a worker may block.
function fetchNow(name) {
  const request = new XMLHttpRequest();
  request.open("GET", here(name), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? new Uint8Array(request.response) : undefined;
}

async function start() {
  const [pyodide, library] = await Promise.all([
    loadPyodide({ indexURL: here("."), createPyodideModule }),
    fetch(here("library.zip")).then((response) => response.arrayBuffer()),
  ]);
  pyodide.unpackArchive(library, "zip");
  pyodide.pyimport("try_it.numpy_on_demand").install(fetchNow);
  return pyodide.pyimport("try_it.app").App();
}

// A failure while Pyodide starts may leave its promise waiting for ever.
const fail = (error) => postMessage({ failure: String(error) });
self.addEventListener("unhandledrejection", (event) => fail(event.reason));
const started = start();
self.onmessage = async ({ data }) => postMessage({ reply: (await started).answer(data) });
