// Runs the package under Pyodide. A message is text to reply to, or null to give up the one in hand.

const HOME = "/library";

let isOvertaken = false;

/** @param {string} name */
function inTheRuntime(name) {
  return new URL(`runtime/${name}`, import.meta.url).href;
}

/** @param {string} words @param {number} share */
function report(words, share) {
  postMessage({ starting: { words, share } });
}

async function fetchLibrary() {
  const response = await fetch(inTheRuntime("library.bin"));
  if (!response.ok || !response.body) throw new Error(response.statusText);
  const size = Number(response.headers.get("Content-Length")) || Infinity;
  let fetched = 0;
  const counting = new TransformStream({
    transform(part, onward) {
      fetched += part.length;
      report("Fetching Python, the first time only", 0.5 * Math.min(fetched / size, 1));
      onward.enqueue(part);
    },
  });
  const unpacked = response.body.pipeThrough(counting).pipeThrough(new DecompressionStream("gzip"));
  const library = await new Response(unpacked).arrayBuffer();
  report("Starting Python", 0.5);
  return library;
}

async function loadPython() {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(inTheRuntime(name))),
  );
  const env = { PYTHONPATH: HOME, TSL_SIM_CACHE: `${HOME}/cache` };
  return loadPyodide({ indexURL: inTheRuntime(""), createPyodideModule, env });
}

/** Waiting for a new task lets a message in. */
function giveWay() {
  return new Promise((resolve) => setTimeout(() => resolve(isOvertaken)));
}

/** @param {unknown} error */
function fail(error) {
  postMessage({ fault: String(error) });
}

async function start() {
  const [python, library] = await Promise.all([loadPython(), fetchLibrary()]);
  report("Unpacking the dice", 0.7);
  python.unpackArchive(library, "tar", { extractDir: HOME });
  report("Reading the rules", 0.8);
  python.runPython("import importlib; importlib.invalidate_caches()");
  const { reply } = python.pyimport("tsl_sim.apps.web.in_a_worker");

  onmessage = async ({ data }) => {
    isOvertaken = data === null;
    if (isOvertaken) return;
    const given = [data, (/** @type {number} */ share) => postMessage({ share }), giveWay];
    try {
      postMessage({ reply: "Suspending" in WebAssembly ? await reply.callPromising(...given) : reply(...given) });
    } catch (error) {
      fail(error);
    }
  };
  postMessage({ starting: null });
}

start().catch(fail);
