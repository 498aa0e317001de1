// The GM's form: the feel, the foes and the scenes, the party, and how her table plays.

import { bringIn, playNow } from "../actions.js";
import { button, capitalized, chip, choiceField, countField, filePicker, group, part, textField } from "../controls.js";
import { h } from "../dom.js";
import { feelChosen, sceneChosen } from "../questions.js";
import { catalogue } from "../state.js";
import { choose, edit, freeName, isSettled, set } from "../works.js";
import { everyone, partyPart, stringsHeld } from "./party.js";

/** @import { Foe, Place, SceneOutline, Work } from "../types.js" */

/** @param {Work} work @param {SceneOutline} outline */
export function sceneForm(work, outline) {
  return [fightPart(work, outline), partyPart(work, outline), tablePart(work, outline)];
}

/** @param {Work} work @param {SceneOutline} outline */
function fightPart(work, outline) {
  const position = sceneChosen(work, outline);
  const { foes } = outline.scenes[position];
  const place = ["scenes", position, "foes"];
  const addFoe = () =>
    edit({ verb: "add", place, value: newFoe(foes.length ? "Minion" : "Villain", foes.length ? 1 : 3, outline) });
  /** @type {[string, string][]} */
  const names = foes.map(({ name }, seat) => [String(seat), name]);
  const foe = foes[Number(work.options.foe || NaN)] ? String(work.options.foe) : "";
  return part(
    "The fight",
    feels(work),
    outline.scenes.length > 1 && sceneChoice(work, outline, position),
    h(
      "div.cards",
      {},
      foes.map((each, seat) => foeCard(each, [...place, seat], outline)),
    ),
    foes.length > 1 &&
      choiceField("Advise me on", ["foe"], foe, [["", "The toughest foe"], ...names], (seat) => choose({ foe: seat })),
    h(
      "div.row",
      {},
      button("Add a foe", addFoe),
      button("Add a scene", () => addScene(outline)),
    ),
  );
}

/** @param {Work} work */
function feels(work) {
  const choices = Object.entries(catalogue.feels).map(([feel, about]) =>
    h(
      "label.feel",
      {},
      h("input", {
        type: "radio",
        name: "feel",
        checked: feel === feelChosen(work),
        onchange: () => choose({ feel, question: "advice" }),
      }),
      h("b", {}, capitalized(feel)),
      h("span", {}, capitalized(about)),
    ),
  );
  return group("How should it feel?", { class: "feels" }, choices);
}

/** @param {Work} work @param {SceneOutline} outline @param {number} position */
function sceneChoice(work, { scenes }, position) {
  const { name } = scenes[position];
  const choices = scenes.map((scene, each) =>
    chip(`${each + 1}. ${scene.name}`, each === position, () => choose({ scene: String(each), foe: "" }), {
      type: "radio",
      name: "scene",
    }),
  );
  return h(
    "div.scenes",
    {},
    group("Scenes, in the order of play", { class: "chips" }, choices),
    textField("Name of this scene", ["scenes", position, "name"], name),
    h(
      "div.row",
      {},
      button("Play this scene now", () => playNow(position, name), { disabled: !isSettled(work) }),
      button("Remove this scene", () => edit({ verb: "remove", place: ["scenes", position] }), { class: "quiet" }),
    ),
  );
}

/** @param {SceneOutline} outline */
function addScene(outline) {
  const count = outline.scenes.length;
  const name = freeName(
    `Scene ${count + 1}`,
    outline.scenes.map((scene) => scene.name),
  );
  edit({ verb: "add", place: ["scenes"], value: { name, foes: [newFoe("Villain", 3, outline)] } });
  choose({ scene: String(count), foe: "" });
}

/** @param {string} stem @param {number} threshold @param {SceneOutline} outline @returns {Foe} */
function newFoe(stem, threshold, outline) {
  const name = freeName(stem, everyone(outline));
  return { name, threshold, conditions: 0, daunting: false, lashes_out: false, strings_on: {} };
}

/** @param {Foe} foe @param {Place} place @param {SceneOutline} outline */
function foeCard(foe, place, { party, words }) {
  return group(
    foe.name,
    { class: "card foe" },
    h(
      "div.row",
      {},
      textField("Foe's name", [...place, "name"], foe.name),
      button("Remove", () => edit({ verb: "remove", place }), { class: "quiet", "aria-label": `Remove ${foe.name}` }),
    ),
    h(
      "div.row",
      {},
      countField("Threshold", [...place, "threshold"], foe.threshold),
      countField("Marked so far", [...place, "conditions"], foe.conditions),
    ),
    h(
      "details",
      {},
      h("summary", {}, "What makes her dangerous"),
      h(
        "div.chips",
        {},
        chip("Hard to get close to", foe.daunting, (isOn) => set([...place, "daunting"], isOn)),
        chip("Answers each blow", foe.lashes_out, (isOn) => set([...place, "lashes_out"], isOn)),
      ),
      stringsHeld(
        foe,
        place,
        party.map(({ name }) => name),
        words,
      ),
    ),
  );
}

/** @param {Work} work @param {SceneOutline} outline */
function tablePart(work, outline) {
  /** @param {string} label @param {"players" | "gm"} side */
  function style(label, side) {
    const abouts = catalogue.styles[side];
    /** @type {[string, string][]} */
    const choices = Object.keys(abouts).map((name) => [name, capitalized(name)]);
    if (!outline[side]) choices.push(["", "Your own habits"]);
    const about = abouts[outline[side]];
    return h(
      "div",
      {},
      choiceField(label, [side], outline[side], choices),
      about && h("p.hint", {}, `${capitalized(about)}.`),
    );
  }
  const picker = filePicker("Load a log", ".csv,.tsv,.xlsx,.html,.htm,.json,.db", (files) => bringIn("logs", files), {
    multiple: true,
    disabled: !isSettled(work),
  });
  return part(
    "Your table",
    h("div.columns", {}, style("The players are", "players"), style("The GM is", "gm")),
    h(
      "div.row",
      {},
      picker,
      h(
        "p.hint",
        {},
        "A Roll20 or Foundry chat log, or a spreadsheet of rolls, fits the players' habits. Its names must be your PCs'.",
      ),
    ),
  );
}
