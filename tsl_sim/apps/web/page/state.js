// What one tab holds besides her work, and telling the rest of the page that something has changed.

/** @import { Catalogue, Section } from "./types.js" */

/**
 * @typedef {object} Notice
 * @property {string[]} lines
 * @property {boolean} [isMistake]
 * @property {Section[]} [sections]
 * @property {string} [link]
 */

/** @type {Catalogue} */
export const catalogue = await (await fetch("catalogue.json")).json();

export const state = {
  /** Of the work that is shown. */
  id: "",
  /** @type {Notice | null} */
  notice: null,
  /** @type {{words: string, share?: number} | null} while Python is not ready */
  starting: null,
  /** How much is done of whatever Python is at. */
  share: 0,
  /** What she asked for by a button and is waiting on. */
  errand: "",
  isVerdictInView: true,
};

const changes = new EventTarget();
let isDue = false;

/** Several changes at once are told as one. @param {Partial<typeof state>} [change] */
export function tell(change = {}) {
  Object.assign(state, change);
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    changes.dispatchEvent(new Event("change"));
  });
}

/** @param {() => void} listener */
export function onChange(listener) {
  changes.addEventListener("change", listener);
}
