// The designer's text, and how it was read.

import { button, part } from "../controls.js";
import { h } from "../dom.js";
import { sectionShown } from "../sections.js";
import { catalogue } from "../state.js";
import { choose, open, write } from "../works.js";
import { editor } from "./source.js";

/**
 * @import { MoveOutline, Work } from "../types.js"
 */

/** @param {Work} work @param {MoveOutline | null} outline */
export function moveForm(work, outline) {
  const read = work.isRead ? outline : null;
  const label = work.isEnglish ? "Write or paste it as you would print it, with its title first" : "Your file, in YAML";
  const unread = (read?.unread ?? []).map(({ text, why, instead }) =>
    h(
      "li",
      {},
      h("mark", {}, text),
      ` was not read, and so is not played. ${why}. One wording that is known: `,
      h("q", {}, instead),
    ),
  );
  return [
    part(
      "Your move or playbook",
      editor(work, label, read?.pieces),
      h("ul.unread", { "aria-live": "polite" }, unread),
      drafts(work),
      officialChoice(),
    ),
    outline &&
      h(
        "section.part.said",
        { class: !work.isRead && "stale" },
        h("h2", {}, "As it was read"),
        outline.said.map((section) => sectionShown(section)),
        outline.story.length > 0 &&
          sectionShown({ title: "Taken as story, which is not played", items: outline.story }),
        outline.readings.length > 0 &&
          sectionShown({ title: "Where there were two readings", items: outline.readings }),
      ),
  ];
}

/** @param {Work} work */
function drafts(work) {
  const { earlier } = work.options;
  const isKept = earlier === work.text;
  return h(
    "div.row",
    {},
    button(isKept ? "This draft is kept" : "Keep this draft to compare", () => choose({ earlier: work.text }), {
      disabled: isKept,
    }),
    earlier !== undefined && !isKept && button("Go back to the kept draft", () => write(earlier), { class: "quiet" }),
  );
}

function officialChoice() {
  const works = catalogue.official.flatMap((each) => each.works);
  const choice = () => /** @type {HTMLSelectElement} */ (document.getElementById("official"));
  const start = () => open({ ...works[Number(choice().value)], kind: "move", is_english: true });
  const groups = catalogue.official.map(({ name, works: own }) =>
    h(
      "optgroup",
      { label: name },
      own.map((work) => h("option", { value: works.indexOf(work) }, work.name)),
    ),
  );
  const label = h("label", { for: "official" }, "Or start from an official move or playbook");
  return h("div.row", {}, h("div.field", {}, label, h("select", { id: "official" }, groups)), button("Open it", start));
}
