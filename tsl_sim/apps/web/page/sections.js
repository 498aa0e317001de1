// The tables and lists of an answer.

import { h } from "./dom.js";

/** @import { Section, Table } from "./types.js" */

/** @param {Section} section */
export function sectionShown(section) {
  return h("div.section", {}, section.title && h("h3", {}, section.title), bodyOf(section));
}

/** Behind its title, unless it is open. @param {Section} section @param {boolean} isOpen */
export function sectionFolded(section, isOpen) {
  if (!section.title) return sectionShown(section);
  return h("details.section", { open: isOpen, key: section.title }, h("summary", {}, section.title), bodyOf(section));
}

/** @param {Section} section */
function bodyOf(section) {
  return "items" in section
    ? [
        h(
          "ul",
          {},
          section.items.map((item) => h("li", {}, item)),
        ),
      ]
    : tableOf(section);
}

/** @param {Table} table */
function tableOf({ title, columns, rows, note, labels }) {
  /** @param {string} tag @param {string[]} cells */
  const row = (tag, cells) =>
    h(
      "tr",
      {},
      cells.map((cell, column) => h(tag, { class: column >= labels && "figure", scope: tag === "th" && "col" }, cell)),
    );
  const table = h(
    "table",
    {},
    h("thead", {}, row("th", columns)),
    h(
      "tbody",
      {},
      rows.map((cells) => row("td", cells)),
    ),
  );
  return [
    h("div.scrolls", { tabindex: 0, role: "region", "aria-label": title || "Table" }, table),
    note && h("p.hint", {}, note),
  ];
}
