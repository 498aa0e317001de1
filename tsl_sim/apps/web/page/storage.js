// Her work in the browser's storage: one entry for each piece, so that tabs cannot write over each other's.

import { catalogue, tell } from "./state.js";

/** @import { Work } from "./types.js" */

const PREFIX = "tsl-sim:";
const WORK = `${PREFIX}work:1:`;
const ADDRESSES = `${PREFIX}addresses`;
const MOST_ADDRESSES = 5;

/** Those that she has only looked at, and any that the browser would not take. @type {Map<string, Work>} */
const unsaved = new Map();
/** @type {Map<string, {stored: string, work: Work}>} */
const parsed = new Map();

addEventListener("storage", () => tell());
addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());

/** @param {string} id @returns {Work | undefined} */
export function load(id) {
  const stored = attempt(() => localStorage.getItem(WORK + id));
  if (unsaved.has(id) || !stored) return unsaved.get(id);
  if (parsed.get(id)?.stored !== stored) {
    const record = attempt(() => JSON.parse(stored));
    if (!record) return undefined;
    parsed.set(id, { stored, work: record.version === catalogue.version ? record.work : unread(record.work) });
  }
  return parsed.get(id)?.work;
}

/** Another version may have outlined it in another way. @param {Work} work @returns {Work} */
function unread(work) {
  const blank = { outline: null, isRead: false };
  const [past, future] = [work.past, work.future].map((drafts) => drafts.map((draft) => ({ ...draft, ...blank })));
  return { ...work, ...blank, past, future };
}

/** When room is short, the work matters more than its undoing. @param {Work} work */
export function save(work) {
  const isStored = work.changed > 0 && (store(work) || store({ ...work, past: [], future: [] }));
  if (isStored) unsaved.delete(work.id);
  else unsaved.set(work.id, work);
  tell();
}

/** @param {Work} work */
function store(work) {
  return attempt(() => {
    localStorage.setItem(WORK + work.id, JSON.stringify({ version: catalogue.version, work }));
    return true;
  });
}

/** @param {string} id */
export function remove(id) {
  unsaved.delete(id);
  attempt(() => localStorage.removeItem(WORK + id));
  tell();
}

/** The latest first. @param {boolean} [areDeleted] */
export function everyWork(areDeleted = false) {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const ids = keys.filter((key) => key.startsWith(WORK)).map((key) => key.slice(WORK.length));
  const works = [...new Set([...ids, ...unsaved.keys()])].flatMap((id) => load(id) ?? []);
  return works
    .filter((work) => Boolean(work.isDeleted) === areDeleted)
    .sort((one, other) => other.changed - one.changed);
}

export function hasUnsavedWork() {
  return [...unsaved.values()].some((work) => work.changed > 0);
}

/** @param {string} name */
export function setting(name) {
  return attempt(() => localStorage.getItem(PREFIX + name)) ?? "";
}

/** @param {string} name @param {string} value */
export function keepSetting(name, value) {
  attempt(() => localStorage.setItem(PREFIX + name, value));
}

/** The last few that this tab gave its work. @returns {{fragment: string, id: string}[]} */
export function ownAddresses() {
  return attempt(() => JSON.parse(sessionStorage.getItem(ADDRESSES) ?? "")) ?? [];
}

/** @param {string} fragment @param {string} id */
export function keepOwnAddress(fragment, id) {
  const latest = [{ fragment, id }, ...ownAddresses()].slice(0, MOST_ADDRESSES);
  attempt(() => sessionStorage.setItem(ADDRESSES, JSON.stringify(latest)));
}

/** Storage may be full, or turned off. @template T @param {() => T} use */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
