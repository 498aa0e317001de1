// The one way to Python, whether it runs in a worker or behind `tsl-sim lab`.

import { catalogue, tell } from "./state.js";

/**
 * @import { Message, Mistake } from "./types.js"
 * @typedef {(message: string, signal: AbortSignal) => Promise<string>} Line
 */

// Where Python cannot give way to a newer question, or does not, it is started afresh after this many milliseconds.
const PATIENCE = "Suspending" in WebAssembly ? 20_000 : 3_000;
const GONE = "tsl-sim lab has stopped, or was started again. Start it and reload this page. Your work is saved.";
const BROKEN = "Python could not run in this browser. Check your connection and reload the page. Your work is saved.";

export class Refusal extends Error {
  /** @param {Mistake[]} mistakes */
  constructor(mistakes) {
    super(mistakes[0].message);
    this.mistakes = mistakes;
  }
}

const line = catalogue.replies === "server" ? toTheServer : toAWorker();

/** Throws a Refusal for a mistake in what was sent. @param {Message} message @param {AbortSignal} signal */
export async function ask(message, signal) {
  tell({ share: 0 });
  const json = JSON.stringify(message, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
  const { reply, mistakes } = JSON.parse(await line(json, signal));
  signal.throwIfAborted();
  if (mistakes) throw new Refusal(mistakes);
  return reply;
}

/** It sends a line for each share of the work, and then the reply. @type {Line} */
async function toTheServer(message, signal) {
  let rest = "";
  try {
    const response = await fetch("reply", { method: "POST", body: message, signal });
    const reader = response.ok ? response.body?.pipeThrough(new TextDecoderStream()).getReader() : undefined;
    for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
      const lines = (rest + part.value).split("\n");
      rest = lines.pop() ?? "";
      const last = lines.at(-1);
      if (last?.startsWith("{")) return last;
      if (last) tell({ share: Number(last) });
    }
  } catch {
    signal.throwIfAborted();
  }
  throw new Error(GONE);
}

/** It takes one message at a time, so each waits until the one before has ended or given way. @returns {Line} */
function toAWorker() {
  let python = started();
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();

  /** @type {Line} */
  async function send(message, signal) {
    const worker = await python;
    signal.throwIfAborted();
    const over = new AbortController();
    return new Promise((/** @type {(reply: string) => void} */ resolve, reject) => {
      const startAfresh = (/** @type {unknown} */ reason) => {
        worker.terminate();
        python = started();
        reject(reason);
      };
      const overtake = () => {
        worker.postMessage(null);
        const timer = setTimeout(startAfresh, PATIENCE, signal.reason);
        over.signal.onabort = () => clearTimeout(timer);
      };
      signal.addEventListener("abort", overtake, { signal: over.signal });
      worker.onmessage = ({ data }) => {
        if ("share" in data) tell({ share: data.share });
        else if ("fault" in data) startAfresh(new Error(`That was too much for this browser: ${data.fault}`));
        else if (data.reply) resolve(data.reply);
        else reject(signal.reason);
      };
      worker.postMessage(message);
    }).finally(() => over.abort());
  }

  return (message, signal) => {
    const reply = queue.then(() => send(message, signal));
    queue = reply.catch(() => {});
    return reply;
  };
}

/** @returns {Promise<Worker>} */
function started() {
  tell({ starting: { words: "Fetching Python, the first time only" } });
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    const fail = () => {
      tell({ starting: null });
      reject(new Error(BROKEN));
    };
    worker.onerror = fail;
    worker.onmessage = ({ data }) => {
      if ("fault" in data) return fail();
      tell({ starting: data.starting });
      if (!data.starting) resolve(worker);
    };
  });
}
