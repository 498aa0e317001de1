// Opening, changing and undoing. Each change starts from what is stored, which another tab may just have changed.

import { catalogue, state, tell } from "./state.js";
import { everyWork, load, save } from "./storage.js";

/** @import { Draft, Edit, Kind, Options, Place, Start, Work } from "./types.js" */

const MOST_STEPS = 60;
const MOST_HISTORY = 250_000; // characters, out of the 5 million that a browser allows
const ONE_BREATH = 1500; // milliseconds within which changes to one field are undone together

let lastField = "";

/** @returns {Work} */
export function current() {
  const work = load(state.id);
  return work && !work.isDeleted ? work : begin(everyWork()[0] ?? fresh(catalogue.starters.scene));
}

/** @param {Work} work */
export function begin(work) {
  if (!load(work.id)) save(work);
  tell({ id: work.id });
  return work;
}

/** Beside her own work, never in its place. @param {Start} start @param {boolean} [isHers] */
export function open(start, isHers = false) {
  const work = fresh(start);
  const same = everyWork().find((each) => identity(each) === identity(work) && (each.changed > 0 || !isHers));
  tell({ notice: null });
  return begin(same ?? (isHers ? { ...work, name: freeName(work.name), changed: Date.now() } : work));
}

/** @param {Kind} kind */
export function openLatest(kind) {
  tell({ notice: null });
  begin(everyWork().find((work) => work.kind === kind) ?? fresh(catalogue.starters[kind]));
}

/** @param {Start | Work} source */
export function openCopy(source) {
  const work = "id" in source ? { ...source, id: newId(), past: [], future: [] } : fresh(source);
  tell({ notice: null });
  begin({ ...work, name: freeName(work.name), changed: Date.now() });
}

/** @param {Work} work @param {boolean} isDeleted */
export function discard(work, isDeleted) {
  save({ ...work, isDeleted });
}

/** @param {Start} start @returns {Work} */
function fresh({ kind, name, text, is_english, options = {}, outline = null }) {
  const draft = { text, pending: [], outline, isRead: outline !== null || kind === "dice" };
  return { id: newId(), kind, name, isEnglish: is_english, options, past: [], future: [], changed: 0, ...draft };
}

function newId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** @param {Work} work */
function identity({ kind, name, text, pending, options }) {
  return JSON.stringify([kind, name, text, pending, Object.entries(options).sort()]);
}

/** @param {string} stem @param {string[]} [taken] */
export function freeName(
  stem,
  taken = everyWork()
    .filter((work) => work.changed)
    .map((work) => work.name),
) {
  let name = stem;
  for (let number = 2; taken.includes(name); number += 1) name = `${stem} ${number}`;
  return name;
}

/** @param {string} name */
export function rename(name) {
  const { kind } = current();
  if (kind === "scene" || kind === "hack") edit({ verb: "set", place: ["name"], value: name }, { name });
  else change({ name }, "name");
}

/** What she asks is no step to undo, and does not make an example hers. @param {Options} options */
export function choose(options) {
  const work = current();
  save({ ...work, options: { ...work.options, ...options } });
}

/** @param {string} text @param {string} [field] in which she is typing it */
export function write(text, field = "") {
  const { kind, pending } = current();
  change({ text, isRead: kind === "dice", pending: pending.filter((each) => !each.mistake) }, field);
}

/** @param {Place} place @param {unknown} value */
export function set(place, value) {
  edit({ verb: "set", place, value });
}

/** @param {Edit} made @param {Partial<Draft>} [also] */
export function edit(made, also = {}) {
  const field = made.verb === "set" ? String(made.place) : "";
  const pending = current().pending.filter((earlier, position, all) => {
    const isReplaced = earlier.verb === "set" && String(earlier.place) === field;
    // Once something is added or removed, a refused edit may point at someone else.
    return earlier.mistake ? !isReplaced && field : !(isReplaced && position === all.length - 1);
  });
  change(
    { ...also, pending: [...pending, made] },
    document.activeElement?.matches("[type=text], textarea") ? field : "",
  );
}

/** @param {Partial<Draft>} changes @param {string} field */
function change(changes, field) {
  const work = current();
  const goesOn = field !== "" && field === lastField && Date.now() - work.changed < ONE_BREATH;
  const past = goesOn ? work.past : recent([...work.past, draftOf(work)]);
  lastField = field;
  save({ ...work, ...changes, past, future: [], changed: Date.now() });
  if (!work.changed) void navigator.storage?.persist?.();
}

/** @param {"past" | "future"} from */
export function step(from) {
  const work = current();
  const to = from === "past" ? "future" : "past";
  const draft = work[from].at(-1);
  lastField = "";
  if (draft) save({ ...work, ...draft, [from]: work[from].slice(0, -1), [to]: [...work[to], draftOf(work)] });
}

/** @param {Draft} draft @returns {Draft} */
function draftOf({ name, text, pending, outline, isRead }) {
  return { name, text, pending, outline, isRead };
}

/** The last one is kept whatever its size. @param {Draft[]} drafts */
function recent(drafts) {
  let kept = drafts.slice(-MOST_STEPS);
  while (kept.length > 1 && JSON.stringify(kept).length > MOST_HISTORY) kept = kept.slice(Math.ceil(kept.length / 4));
  return kept;
}

/** Whether its text holds all that the forms show. @param {Work} work */
export function isSettled(work) {
  return work.isRead && work.pending.length === 0;
}

/** The outline with her latest changes, so that the forms need not wait for Python. @param {Work} work */
export function outlineOf(work) {
  const outline = structuredClone(work.outline);
  for (const { verb, place, value } of outline ? work.pending : []) {
    const last = place[place.length - 1];
    const holder = place.slice(0, -1).reduce((/** @type {any} */ part, key) => part?.[key], outline);
    if (verb === "set" && holder) Object.defineProperty(holder, last, { value, enumerable: true, configurable: true });
    else if (verb === "add") holder?.[last]?.push(structuredClone(value));
    else if (verb === "remove") holder?.splice(last, 1);
  }
  return outline;
}

/** As Python takes it. @param {Work} work */
export function fileOf(work) {
  return { name: work.name, text: work.text, is_english: work.isEnglish };
}
