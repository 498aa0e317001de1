// Her own text, to type in. Whatever was not read is marked where it stands.

import { standingOf } from "../asking.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { write } from "../works.js";

/**
 * @import { Input } from "../controls.js"
 * @import { Mistake, Work } from "../types.js"
 */

/** @param {Work} work @param {string} label @param {string[]} [pieces] of the text, of which every second is marked */
export function editor(work, label, pieces) {
  const { mistakes, isInTheText } = standingOf(work);
  const own = isInTheText || work.kind === "dice" ? mistakes : [];
  const marked = (pieces ?? byLine(work.text, own)).map((piece, position) =>
    position % 2 ? h("mark", {}, piece) : piece,
  );
  const area = h("textarea", {
    id: "source",
    value: work.text,
    oninput: (/** @type {Input} */ event) => write(event.target.value, "source"),
    spellcheck: String(work.isEnglish),
    autocapitalize: work.isEnglish ? "sentences" : "off",
    "aria-invalid": own.length > 0,
    "aria-describedby": "source-mistakes",
  });
  return h(
    "div.field",
    {},
    h("label", { for: "source" }, label),
    h("div.editor", { class: !work.isEnglish && "code" }, h("div.marks", { "aria-hidden": true }, marked, "\n"), area),
    h("div", { id: "source-mistakes", role: "alert" }, own.map(mistakeShown)),
  );
}

/** @param {string} text @param {Mistake[]} mistakes */
function byLine(text, mistakes) {
  const pieces = [""];
  text.split(/(?<=\n)/).forEach((line, position) => {
    if (mistakes.some((mistake) => mistake.line === position + 1)) pieces.push(line, "");
    else pieces[pieces.length - 1] += line;
  });
  return pieces;
}

/** @param {Mistake} mistake */
function mistakeShown({ message, line }) {
  return h("p.mistake", {}, !!line && button(`Line ${line}`, () => goTo(line), { class: "plain" }), ` ${message}`);
}

/** @param {number} line */
function goTo(line) {
  const area = /** @type {HTMLTextAreaElement} */ (document.getElementById("source"));
  const lines = area.value.split(/(?<=\n)/);
  const start = lines.slice(0, line - 1).join("").length;
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1] ?? "").trimEnd().length);
}

/** Out of sight until she asks for it, or until it holds a mistake. @param {Work} work */
export function yamlOnRequest(work) {
  return h(
    "details.part",
    { open: standingOf(work).isInTheText || null, key: work.id },
    h("summary", {}, "Edit as YAML"),
    h("p.hint", {}, "The same thing as a file, which can say much more than this form."),
    editor(work, "YAML"),
  );
}
