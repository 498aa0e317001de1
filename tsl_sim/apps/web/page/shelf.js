// Everything that she has kept, and the ways to start something else.

import { openFile, openLink } from "./actions.js";
import { button, filePicker } from "./controls.js";
import { h } from "./dom.js";
import { catalogue, state, tell } from "./state.js";
import { everyWork, remove } from "./storage.js";
import { begin, discard, open, openCopy } from "./works.js";

/** @import { Kind, Work } from "./types.js" */

/** @type {Record<Kind, string>} */
export const KINDS = { scene: "Scene", move: "Move", hack: "Game", dice: "Dice" };

function dialog() {
  return /** @type {HTMLDialogElement} */ (document.getElementById("shelf"));
}

export function openShelf() {
  dialog().showModal();
  tell();
}

/** @template {unknown[]} Given @param {(...given: Given) => unknown} act */
function closing(act) {
  return (/** @type {Given} */ ...given) => {
    dialog().close();
    act(...given);
  };
}

export function shelf() {
  const kept = dialog()?.open ? everyWork().filter((work) => work.changed) : [];
  const deleted = dialog()?.open ? everyWork(true) : [];
  const starters = Object.values(catalogue.starters).map((start) =>
    button(
      `New ${KINDS[start.kind].toLowerCase()}`,
      closing(() => openCopy(start)),
    ),
  );
  const examples = catalogue.examples.map((start) =>
    h(
      "li",
      {},
      h(
        "div",
        {},
        button(
          start.name,
          closing(() => open(start)),
          { class: "plain" },
        ),
        h("p.hint", {}, start.about),
      ),
    ),
  );
  return h(
    "dialog",
    { id: "shelf", "aria-labelledby": "shelf-title" },
    h(
      "div.row.between",
      {},
      h("h2", { id: "shelf-title" }, "My work"),
      button("Close", () => dialog().close()),
    ),
    kept.length ? h("ul.list", {}, kept.map(entry)) : h("p.hint", {}, "Whatever you change is kept here, as you type."),
    h("div.row", {}, starters, filePicker("Open a file", ".yaml,.yml,.txt,.md", closing(openFile))),
    linkForm(),
    deleted.length > 0 && h("details", {}, h("summary", {}, "Deleted"), h("ul.list", {}, deleted.map(deletedEntry))),
    h("h2", {}, "Examples"),
    h("ul.list", {}, examples),
  );
}

/** @param {Work} work */
function entry(work) {
  const when = new Date(work.changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const name = work.name || "Untitled";
  return h(
    "li",
    { "aria-current": work.id === state.id },
    h(
      "div",
      {},
      button(
        name,
        closing(() => begin(work)),
        { class: "plain" },
      ),
      h("p.hint", {}, `${KINDS[work.kind]}, ${when}`),
    ),
    button(
      "Copy",
      closing(() => openCopy(work)),
      { class: "quiet", "aria-label": `Copy ${name}` },
    ),
    button("Delete", () => discard(work, true), { class: "quiet", "aria-label": `Delete ${name}` }),
  );
}

/** @param {Work} work */
function deletedEntry(work) {
  return h(
    "li",
    {},
    h("div", {}, work.name),
    button("Bring back", () => discard(work, false), { class: "quiet", "aria-label": `Bring back ${work.name}` }),
    button("Erase", () => remove(work.id), { class: "quiet", "aria-label": `Erase ${work.name} for good` }),
  );
}

function linkForm() {
  const onsubmit = closing((/** @type {SubmitEvent & {target: HTMLFormElement}} */ event) => {
    event.preventDefault();
    void openLink(String(new FormData(event.target).get("link")));
    event.target.reset();
  });
  return h(
    "form.row",
    { onsubmit },
    h(
      "div.field",
      {},
      h("label", { for: "link" }, "A link that someone shared"),
      h("input", { id: "link", name: "link", type: "text", required: true }),
    ),
    h("button", {}, "Open the link"),
  );
}
