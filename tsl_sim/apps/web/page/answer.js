// The answer first, then its chart and its evidence. One that is out of date says so, and offers nothing.

import { accept, download, downloadReport } from "./actions.js";
import { standingOf } from "./asking.js";
import { button, choiceField } from "./controls.js";
import { h } from "./dom.js";
import { isOver, questionOf, questionsOf } from "./questions.js";
import { sectionFolded } from "./sections.js";
import { state } from "./state.js";
import { choose } from "./works.js";

/**
 * @import { Offer, Shown, Work } from "./types.js"
 * @typedef {ReturnType<typeof standingOf>} Standing
 */

const OVER = "Every foe is Defeated, so the scene is over.";

/** @type {[string, string][]} */
const LUCK = [
  ["typical", "A typical one"],
  ["lucky", "A lucky one"],
  ["disastrous", "A disastrous one"],
];

/** @param {Work} work */
export function verdict(work) {
  const standing = standingOf(work);
  const { shown, isCurrent } = standing;
  if (isOver(work))
    return h(
      "section.verdict",
      { id: "verdict", tabindex: -1, "data-state": "final" },
      h("p.headline", { role: "status" }, OVER),
    );
  return h(
    "section.verdict",
    { id: "verdict", tabindex: -1, "aria-label": "The answer", "data-state": stateOf(standing) },
    questionTabs(work),
    shown && !isCurrent && h("p.badge", {}, "Out of date: this was before your last change"),
    h(
      "div",
      { class: !isCurrent && "stale" },
      h("p.headline", { "aria-live": "polite" }, shown?.headline),
      h(
        "div",
        {},
        shown?.lead.map((paragraph) => h("p.lead", {}, paragraph)),
      ),
      shown && h("div.row", {}, offered(shown, isCurrent, "advice", "mend")),
    ),
    status(work, standing),
    hasEvidence(shown) &&
      button("The chart and the details ↓", () => document.getElementById("evidence")?.focus(), {
        class: "plain onward",
      }),
  );
}

/** @param {Shown | undefined} shown @returns {shown is Shown} */
function hasEvidence(shown) {
  return Boolean(shown && (shown.more.length || shown.sections.length));
}

/** @param {Standing} standing */
function stateOf({ mistakes, isCurrent, isWorking }) {
  if (mistakes.length) return "mistaken";
  if (!isCurrent) return "stale";
  return isWorking ? "rough" : "final";
}

/** @param {Work} work */
function questionTabs(work) {
  const [all, asked] = [questionsOf(work), questionOf(work)];
  const tabs = all.map(({ id, label }) =>
    button(label, () => choose({ question: id }), { "aria-pressed": id === asked.id }),
  );
  return all.length > 1 && h("div.tabs", { role: "group", "aria-label": "What to ask" }, tabs);
}

/** @param {Shown} shown @param {boolean} isCurrent @param {Offer["kind"][]} kinds */
function offered({ offers }, isCurrent, ...kinds) {
  const own = offers.filter(({ kind }) => kinds.includes(kind));
  return own.map((offer) => {
    const isMain = offer.kind === "advice" || offer.kind === "mend";
    const label = offer.kind === "mend" ? `Mend it: ${offer.label}` : offer.label;
    return button(label, () => accept(offer), { disabled: !isCurrent, class: isMain && offer === own[0] && "main" });
  });
}

/** @param {Work} work @param {Standing} standing */
function status(work, { mistakes, isInTheText, isWorking, isCurrent, step }) {
  if (isInTheText) return h("p.mistake", {}, "There is a mistake in the text, which is marked where it stands.");
  if (mistakes.length)
    return h(
      "div",
      { role: "alert" },
      mistakes.map(({ message }) => h("p.mistake", {}, message)),
    );
  if (!isWorking && !isCurrent) return h("p.mistake", {}, `See the field that is marked: ${work.pending[0]?.mistake}`);
  if (!isWorking) return null;
  const closer = step?.do === "ask" ? "A rough answer. Playing more to tighten it" : "Playing";
  const { words, share } = state.starting ?? { words: closer, share: state.share };
  return working(state.starting ? `${words}. You can edit meanwhile` : words, share);
}

/** @param {string} words @param {number} [share] */
export function working(words, share) {
  return h(
    "div.working",
    {},
    h("progress", { max: 1, value: share || null, "aria-label": words }),
    h("span", {}, `${words}…`),
  );
}

/** On a phone the answer scrolls away while she edits, so its headline stays at the foot. @param {Work} work */
export function reminder(work) {
  const standing = standingOf(work);
  const words =
    standing.isCurrent && standing.shown
      ? standing.shown.headline
      : standing.isWorking
        ? "Playing…"
        : "Something needs mending.";
  const props = { class: "reminder", hidden: state.isVerdictInView, "data-state": stateOf(standing) };
  return button(isOver(work) ? OVER : words, () => document.getElementById("verdict")?.focus(), props);
}

/** @param {Work} work */
export function evidence(work) {
  const { shown, isCurrent } = standingOf(work);
  const question = questionOf(work);
  if (!hasEvidence(shown)) return h("section.evidence");
  return h(
    "section.evidence",
    {
      id: "evidence",
      tabindex: -1,
      "aria-label": "More about the answer",
      class: !isCurrent && "stale",
      "data-question": question.id,
    },
    question.id === "told" && retelling(work),
    h(
      "div.prose",
      {},
      shown.more.map((paragraph) => h("p", {}, paragraph)),
    ),
    shown.charts &&
      h("figure", {}, h("div.narrow", { svg: shown.charts.narrow }), h("div.wide", { svg: shown.charts.wide })),
    levers("To make it harder", offered(shown, isCurrent, "harder")),
    levers("To make it easier", offered(shown, isCurrent, "easier")),
    shown.sheet
      ? sheet(work, shown.sheet, isCurrent)
      : h(
          "div",
          {},
          shown.sections.map((each) => sectionFolded(each, isShownAtOnce(each.title, question.isOpen))),
        ),
    shown.has_report &&
      h(
        "div.row",
        {},
        button("Download the report", () => downloadReport(work), { disabled: !isCurrent }),
      ),
  );
}

/** @param {string} title @param {boolean} [isOpen] */
function isShownAtOnce(title, isOpen = false) {
  return isOpen ? title !== "Assumptions" : title.endsWith("at the table");
}

/** @param {string} title @param {import("./dom.js").View[]} buttons */
function levers(title, buttons) {
  return buttons.length > 0 && h("details.section.levers", {}, h("summary", {}, title), h("div.row", {}, buttons));
}

/** @param {Work} work */
function retelling({ options }) {
  return h(
    "div.row",
    {},
    choiceField("Which to tell", ["luck"], options.luck ?? "typical", LUCK, (luck) => choose({ luck })),
    button("Tell another", () => choose({ seed: String((Number(options.seed) || 1) + 1) })),
  );
}

/** @param {Work} work @param {string} page @param {boolean} isCurrent */
function sheet(work, page, isCurrent) {
  const print = () => document.querySelector("iframe")?.contentWindow?.print();
  return h(
    "div",
    {},
    h(
      "div.row",
      {},
      button("Print the sheet", print, { class: "main", disabled: !isCurrent }),
      button("Download the sheet", () => download(work, "html", page), { disabled: !isCurrent }),
    ),
    h("iframe", { key: page, title: "The prep sheet", sandbox: "allow-same-origin allow-modals", srcdoc: page }),
  );
}
