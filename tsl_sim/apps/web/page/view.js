// The whole page, for the work that is open.

import { download, downloadYaml, share } from "./actions.js";
import { evidence, reminder, verdict, working } from "./answer.js";
import { cancelErrand } from "./asking.js";
import { button, textField } from "./controls.js";
import { h } from "./dom.js";
import { diceForm } from "./forms/dice.js";
import { hackForm } from "./forms/hack.js";
import { moveForm } from "./forms/move.js";
import { sceneForm } from "./forms/scene.js";
import { yamlOnRequest } from "./forms/source.js";
import { sectionFolded } from "./sections.js";
import { KINDS, openShelf, shelf } from "./shelf.js";
import { state, tell } from "./state.js";
import { hasUnsavedWork, keepSetting } from "./storage.js";
import { openLatest, outlineOf, rename, step } from "./works.js";

/**
 * @import { Input } from "./controls.js"
 * @import { HackOutline, Kind, MoveOutline, SceneOutline, Work } from "./types.js"
 */

/** @type {Record<Kind, string>} */
const ASKS = {
  scene: "How tough a foe?",
  move: "Is it fair?",
  hack: "What does my hack do?",
  dice: "What are the odds?",
};

/** @param {Work} work */
export function page(work) {
  return [
    button("Skip to the answer", () => document.getElementById("verdict")?.focus(), { class: "skip" }),
    header(work),
    h("main", {}, toolbar(work), notices(), verdict(work), h("div.form", {}, form(work)), evidence(work)),
    reminder(work),
    shelf(),
  ];
}

/** @param {Work} work */
function header(work) {
  const kinds = /** @type {Kind[]} */ (Object.keys(KINDS)).map((kind) =>
    h(
      "button",
      {
        type: "button",
        onclick: () => kind === work.kind || openLatest(kind),
        "aria-current": kind === work.kind && "page",
      },
      h("b", {}, KINDS[kind]),
      h("span", {}, ` ${ASKS[kind]}`),
    ),
  );
  return h(
    "header",
    {},
    h("h1", {}, h("img", { src: "icon.svg", alt: "" }), "tsl-sim", h("small", {}, " odds for Thirsty Sword Lesbians")),
    h("nav", { "aria-label": "Kind of question" }, kinds),
    h(
      "div.row",
      {},
      button("My work", openShelf),
      button("◐", switchLight, { class: "quiet", "aria-label": "Light or dark" }),
    ),
  );
}

function switchLight() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
  keepSetting("scheme", style.colorScheme);
}

/** Her text can be taken away even with mistakes in it, but not while it lacks an edit. @param {Work} work */
function toolbar(work) {
  const disabled = work.pending.length > 0;
  const oninput = (/** @type {Input} */ event) => rename(event.target.value);
  return h(
    "div.toolbar",
    {},
    textField(`Name of this ${work.kind === "dice" ? "list" : KINDS[work.kind].toLowerCase()}`, ["name"], work.name, {
      oninput,
      maxlength: 200,
    }),
    h(
      "div.row",
      {},
      button("Undo", () => step("past"), { disabled: !work.past.length }),
      button("Redo", () => step("future"), { disabled: !work.future.length }),
      button("Share", () => share(work), { disabled }),
      work.kind !== "dice" && button("Download YAML", () => downloadYaml(work), { disabled }),
      work.isEnglish && button("Download text", () => download(work, "txt", work.text)),
    ),
  );
}

function notices() {
  const { notice, errand } = state;
  return h(
    "div.notices",
    { role: "status" },
    hasUnsavedWork() &&
      h(
        "p.notice.mistaken",
        {},
        "This browser would not save your last change: its storage is full or turned off. Download your work.",
      ),
    errand &&
      h("div.notice.row", {}, working(errand, state.starting?.share ?? state.share), button("Cancel", cancelErrand)),
    notice &&
      h(
        "div.notice",
        { class: notice.isMistake && "mistaken" },
        h(
          "div",
          {},
          notice.lines.map((line) => h("p", {}, line)),
        ),
        h(
          "div",
          {},
          notice.sections?.map((section) => sectionFolded(section, false)),
        ),
        notice.link &&
          h("input", {
            type: "text",
            readonly: true,
            value: notice.link,
            "aria-label": "The link",
            onfocus: selectAll,
          }),
        h(
          "div.row",
          {},
          button("Dismiss", () => tell({ notice: null })),
        ),
      ),
  );
}

/** @param {Input} event */
function selectAll(event) {
  event.target.select();
}

/** @param {Work} work */
function form(work) {
  const outline = outlineOf(work);
  if (work.kind === "dice") return diceForm(work);
  if (work.kind === "move") return moveForm(work, /** @type {MoveOutline | null} */ (outline));
  const parts = (/** @type {unknown} */ read) =>
    work.kind === "scene"
      ? sceneForm(work, /** @type {SceneOutline} */ (read))
      : hackForm(/** @type {HackOutline} */ (read));
  // Until it has been read again, the form may show things that the text no longer has.
  const fields = h("fieldset.parts", { disabled: !work.isRead, key: work.id }, outline ? parts(outline) : []);
  return [fields, yamlOnRequest(work)];
}
