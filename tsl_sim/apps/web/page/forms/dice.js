// Rolls, one on each line.

import { button, part, textField } from "../controls.js";
import { h } from "../dom.js";
import { choose, write } from "../works.js";
import { editor } from "./source.js";

/**
 * @import { Input } from "../controls.js"
 * @import { Work } from "../types.js"
 */

const TO_TRY = ["2d6-1", "2d6+2 with disadvantage", "3d6kh2", "1d12+1"];

/** @param {Work} work */
export function diceForm(work) {
  const add = (/** @type {string} */ roll) => write(`${work.text.trimEnd()}\n${roll}\n`.trimStart());
  const oninput = (/** @type {Input} */ event) => choose({ tiers: event.target.value });
  return [
    part(
      "Your rolls",
      editor(work, "Type a roll, or several to set side by side, one on each line"),
      h(
        "div.row",
        {},
        h("p.hint", {}, "Try adding"),
        TO_TRY.map((roll) => button(roll, () => add(roll), { class: "quiet" })),
      ),
      textField("Tiers", ["tiers"], work.options.tiers ?? "", { oninput, placeholder: "6-, 7-9, 10+" }),
    ),
  ];
}
