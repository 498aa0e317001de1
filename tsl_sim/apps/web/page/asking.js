// Keeps Python at whatever matters now: first her edits, then the question, step by step. Anything newer overtakes it.

import { ask, Refusal } from "./python.js";
import { questionOf } from "./questions.js";
import { state, tell } from "./state.js";
import { load, save } from "./storage.js";
import { current, fileOf, isSettled } from "./works.js";

/**
 * @import { Message, Mistake, Shown, Work } from "./types.js"
 * @typedef {{steps: number, shown?: Shown, mistakes?: Mistake[]}} Outcome of so many steps
 */

const PAUSE = 180; // milliseconds without a key before she is taken to have stopped typing
const REMEMBERED = 30;

/** By what was asked, so that none can be taken for the answer to anything else. @type {Map<string, Outcome>} */
const outcomes = new Map();
/** For each question about each work, to show as out of date until there is a new one. @type {Map<string, Shown>} */
const lastShown = new Map();

let task = "";
let running = new AbortController();
/** @type {{task: string, message: string} | null} when Python could not be reached */
let failure = null;

/** @param {Work} work @returns {Message[]} */
function stepsFor(work) {
  if (work.isRead && work.pending.every((edit) => edit.mistake)) return isSettled(work) ? questionOf(work).steps : [];
  const edits = work.pending.map(({ verb, place, value }) => ({ verb, place, value }));
  return [{ do: "settle", kind: work.kind, file: fileOf(work), edits }];
}

/** What is known of the work as it is now. @param {Work} work */
export function standingOf(work) {
  const steps = stepsFor(work);
  const key = JSON.stringify(steps);
  const outcome = outcomes.get(key);
  const mistakes = outcome?.mistakes ?? (failure?.task === work.id + key ? [{ message: failure.message }] : []);
  return {
    shown: outcome?.shown ?? lastShown.get(work.id + questionOf(work).id),
    isCurrent: outcome?.shown !== undefined,
    /** The request that `shown` answers. */
    step: outcome?.shown ? steps[outcome.steps - 1] : undefined,
    isWorking: mistakes.length === 0 && (outcome?.steps ?? 0) < steps.length,
    mistakes,
    isInTheText: outcome?.mistakes !== undefined && !isSettled(work),
  };
}

export function keepUp() {
  const work = current();
  const steps = stepsFor(work);
  const key = JSON.stringify(steps);
  if (state.errand || work.id + key === task) return;
  task = work.id + key;
  running.abort();
  const { signal } = (running = new AbortController());
  const isTyping = document.activeElement?.matches("[type=text], textarea") && Date.now() - work.changed < PAUSE;
  setTimeout(() => signal.aborted || take(work, steps, key, signal), isTyping ? PAUSE : 0);
}

/** @param {Work} work @param {Message[]} steps @param {string} key @param {AbortSignal} signal */
async function take(work, steps, key, signal) {
  const known = outcomes.get(key);
  if (known?.shown) lastShown.set(work.id + questionOf(work).id, known.shown);
  failure = null;
  try {
    for (let done = known?.steps ?? 0; done < steps.length; done += 1) {
      const reply = await ask(steps[done], signal);
      if (steps[done].do === "settle") return settle(work, reply);
      lastShown.set(work.id + questionOf(work).id, reply);
      remember(key, { steps: done + 1, shown: reply });
    }
  } catch (error) {
    if (error instanceof Refusal) remember(key, { steps: steps.length, mistakes: error.mistakes });
    else if (!signal.aborted) failure = { task: work.id + key, message: /** @type {Error} */ (error).message };
    tell();
  }
}

/** @param {string} key @param {Outcome} outcome */
function remember(key, outcome) {
  outcomes.delete(key);
  outcomes.set(key, outcome);
  if (outcomes.size > REMEMBERED) outcomes.delete([...outcomes.keys()][0]);
  tell();
}

/**
 * Only if the work is still as it was sent. Another tab may have made the same edits already.
 * @param {Work} sent @param {{text: string, outline: unknown, refused: Record<number, string>}} reply
 */
function settle(sent, { text, outline, refused }) {
  const work = load(sent.id);
  task = "";
  if (!work || JSON.stringify(stepsFor(work)) !== JSON.stringify(stepsFor(sent))) return tell();
  const mistaken = work.pending
    .map((edit, position) => ({ ...edit, mistake: refused[position] }))
    .filter((edit) => edit.mistake);
  const atNoField = mistaken
    .filter(({ verb }) => verb !== "set")
    .map(({ mistake }) => `That could not be done. ${mistake}`);
  if (atNoField.length) tell({ notice: { lines: atNoField, isMistake: true } });
  save({ ...work, text, outline, isRead: true, pending: mistaken.filter(({ verb }) => verb === "set") });
}

/**
 * Something that she pressed a button for. The question waits, and then goes on from where it was.
 * @param {string} words for while it lasts @param {() => Message | Promise<Message>} message
 */
export async function errand(words, message) {
  running.abort();
  const { signal } = (running = new AbortController());
  tell({ errand: words, notice: null });
  try {
    return await ask(await message(), signal);
  } catch (error) {
    const mistakes = error instanceof Refusal ? error.mistakes : [/** @type {Error} */ (error)];
    if (!signal.aborted) tell({ notice: { lines: mistakes.map((each) => each.message), isMistake: true } });
    return null;
  } finally {
    task = "";
    if (running.signal === signal) tell({ errand: "" });
  }
}

export function cancelErrand() {
  running.abort();
}
