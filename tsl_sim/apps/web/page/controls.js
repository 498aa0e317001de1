// The controls that every form is made of. Each has a label, and a field shows its own mistake.

import { h } from "./dom.js";
import { isOver } from "./questions.js";
import { current, set } from "./works.js";

/**
 * @import { Child, Props } from "./dom.js"
 * @import { Place, Titles } from "./types.js"
 * @typedef {Event & {target: HTMLInputElement}} Input
 */

/** @param {string} label @param {() => unknown} onclick @param {Props} [props] */
export function button(label, onclick, props = {}) {
  return h("button", { type: "button", onclick: () => void onclick(), ...props }, label);
}

/** @param {string} label @param {string} accept @param {(files: File[]) => unknown} take @param {Props} [props] */
export function filePicker(label, accept, take, props = {}) {
  const onchange = (/** @type {Input} */ { target }) => {
    const files = [...(target.files ?? [])];
    target.value = "";
    if (files.length) take(files);
  };
  return h("label.button", {}, label, h("input.unseen", { type: "file", accept, onchange, ...props }));
}

/** @param {string} title @param {(Child | Child[])[]} children */
export function part(title, ...children) {
  return h("section.part", {}, h("h2", {}, title), ...children);
}

/** @param {string} legend @param {Props} props @param {(Child | Child[])[]} children */
export function group(legend, props, ...children) {
  return h("fieldset", props, h("legend", {}, legend), ...children);
}

/** @param {Place} place */
function mistakeAt(place) {
  const work = current();
  const mistake = work.pending.find((edit) => edit.mistake && String(edit.place) === String(place))?.mistake;
  return mistake && place[0] === "scenes" && isOver(work) ? undefined : mistake;
}

/** @param {Place} place */
export function complaint(place) {
  const mistake = mistakeAt(place);
  return mistake && h("p.mistake", { id: `${idOf(place)}-mistake`, role: "alert" }, mistake);
}

/** @param {Place} place */
function idOf(place) {
  return encodeURIComponent(place.join("-"));
}

/** @param {string} label @param {Place} place @param {(props: Props) => Child} control */
function field(label, place, control) {
  const id = idOf(place);
  const fault = mistakeAt(place) && { "aria-invalid": true, "aria-describedby": `${id}-mistake` };
  return h("div.field", {}, h("label", { for: id }, label), control({ id, ...fault }), complaint(place));
}

/** @param {string} label @param {Place} place @param {string} value @param {Props} [props] */
export function textField(label, place, value, props = {}) {
  const oninput = (/** @type {Input} */ event) => set(place, event.target.value);
  const tag = props.rows ? "textarea" : "input";
  return field(label, place, (own) => h(tag, { type: "text", autocomplete: "off", value, oninput, ...own, ...props }));
}

/** What is not a number goes as typed, to be refused in so many words. @param {string} label @param {Place} place @param {number} value */
export function countField(label, place, value) {
  const oninput = (/** @type {Input} */ { target }) =>
    set(place, /^\d{1,9}$/.test(target.value) ? Number(target.value) : target.value);
  const count = Number(value) || 0;
  const nudge = (/** @type {number} */ by, /** @type {string} */ sign, /** @type {string} */ way) =>
    button(sign, () => set(place, Math.max(count + by, 0)), { "aria-label": `${way}: ${label}` });
  return field(label, place, (own) =>
    h(
      "div.stepper",
      {},
      nudge(-1, "−", "One fewer"),
      h("input", { type: "text", inputmode: "numeric", autocomplete: "off", value, oninput, ...own }),
      nudge(1, "+", "One more"),
    ),
  );
}

/**
 * @param {string} label @param {Place} place @param {string} value @param {[string, string][]} choices
 * @param {(value: string) => void} [take]
 */
export function choiceField(label, place, value, choices, take = (chosen) => set(place, chosen)) {
  const options = choices.map(([id, words]) => h("option", { value: id }, words));
  const onchange = (/** @type {Input} */ event) => take(event.target.value);
  return field(label, place, (own) => h("select", { value, onchange, ...own }, options));
}

/** @param {string} label @param {Place} place @param {number} value @param {number[]} usual @param {boolean} [isSigned] */
export function numberChoice(label, place, value, usual, isSigned = false) {
  const numbers = [...new Set([...usual, value])].sort((one, other) => one - other);
  /** @type {[string, string][]} */
  const choices = numbers.map((number) => [String(number), `${isSigned && number >= 0 ? "+" : ""}${number}`]);
  return choiceField(label, place, String(value), choices, (chosen) => set(place, Number(chosen)));
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} take @param {Props} [props] */
export function chip(label, checked, take, props = {}) {
  const onchange = (/** @type {Input} */ event) => take(event.target.checked);
  return h("label.chip", {}, h("input", { type: "checkbox", checked, onchange, ...props }), label);
}

/** @param {string} legend @param {Titles} titles @param {string[]} ticked @param {(ticked: string[]) => void} take */
export function chips(legend, titles, ticked, take) {
  const toggle = (/** @type {string} */ id) => (/** @type {boolean} */ isOn) =>
    take(isOn ? [...ticked, id] : ticked.filter((each) => each !== id));
  const boxes = Object.entries(titles).map(([id, title]) => chip(title, ticked.includes(id), toggle(id)));
  return group(legend, { class: "chips" }, boxes);
}

/** @param {string} words */
export function capitalized(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}
