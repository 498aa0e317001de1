// The PCs' sheets, as far as a fight needs them.

import { bringIn } from "../actions.js";
import {
  button,
  chip,
  chips,
  choiceField,
  complaint,
  filePicker,
  group,
  numberChoice,
  part,
  textField,
} from "../controls.js";
import { h } from "../dom.js";
import { sceneChosen } from "../questions.js";
import { catalogue } from "../state.js";
import { edit, freeName, isSettled, set } from "../works.js";

/** @import { Foe, PC, Place, SceneOutline, Words, Work } from "../types.js" */

/** @param {Work} work @param {SceneOutline} outline */
export function partyPart(work, outline) {
  const names = [...outline.party, ...outline.scenes[sceneChosen(work, outline)].foes].map(({ name }) => name);
  const picker = filePicker(
    "Import a party",
    ".csv,.tsv,.xlsx,.json,.db,.yaml,.yml",
    (files) => bringIn("party", files),
    {
      multiple: true,
      disabled: !isSettled(work),
    },
  );
  return part(
    "The party",
    h(
      "div.cards",
      {},
      outline.party.map((pc, seat) => sheet(pc, ["party", seat], names, outline)),
    ),
    h(
      "div.row",
      {},
      button("Add a PC", () => addPC(outline)),
      picker,
      h("p.hint", {}, "From a spreadsheet, Foundry or Roll20."),
    ),
  );
}

/** @param {SceneOutline} outline */
export function everyone({ party, scenes }) {
  return [...party, ...scenes.flatMap(({ foes }) => foes)].map(({ name }) => name);
}

/** @param {SceneOutline} outline */
function addPC(outline) {
  const { party } = outline;
  const playbook = Object.keys(catalogue.playbooks).find((id) => party.every((pc) => pc.playbook !== id)) ?? "";
  const name = freeName(`PC ${party.length + 1}`, everyone(outline));
  /** @type {PC} */
  const value = { name, playbook, stats: {}, conditions: [], out: false, strings_on: {}, moves: [], offered: {} };
  edit({ verb: "add", place: ["party"], value });
}

/** @param {PC} pc @param {Place} place @param {string[]} names of those in the scene @param {SceneOutline} outline */
function sheet(pc, place, names, { words, playbooks }) {
  const at = (/** @type {Place} */ ...keys) => [...place, ...keys];
  const stats = Object.entries(words.stats).map(([stat, title]) =>
    numberChoice(title, at("stats", stat), pc.stats[stat] ?? 0, words.legal_stats, true),
  );
  return group(
    pc.name,
    { class: "card" },
    h(
      "div.row",
      {},
      textField("Name", at("name"), pc.name),
      choiceField(
        "Playbook",
        at("playbook"),
        pc.playbook,
        Object.entries({ ...catalogue.playbooks, ...playbooks, "": "None" }),
      ),
    ),
    chips(`${words.condition}s marked`, words.conditions, pc.conditions, (ticked) => set(at("conditions"), ticked)),
    h(
      "details",
      {},
      h("summary", {}, `Stats, moves and ${words.string}s`),
      h("div.numbers", {}, stats),
      Object.keys(pc.offered).length > 0 &&
        chips("Chosen moves", pc.offered, pc.moves, (ticked) => set(at("moves"), ticked)),
      complaint(at("moves")),
      stringsHeld(pc, place, names, words),
      h(
        "div.row",
        {},
        chip("Out of the scene", pc.out, (isOn) => set(at("out"), isOn)),
        button(`Remove ${pc.name}`, () => edit({ verb: "remove", place }), { class: "quiet" }),
      ),
      complaint(at("out")),
    ),
  );
}

/** @param {PC | Foe} holder @param {Place} place @param {string[]} names @param {Words} words */
export function stringsHeld({ name, strings_on }, place, names, words) {
  const held = new Map(Object.entries(strings_on));
  const counts = Array.from({ length: words.most_strings + 1 }, (_, count) => count);
  const others = [...new Set(names)].filter((other) => other !== name);
  const fields = others.map((other) =>
    numberChoice(other, [...place, "strings_on", other], held.get(other) ?? 0, counts),
  );
  return group(`${words.string}s held on`, { class: "numbers" }, fields);
}
