// The rules that a hack may change. Each field starts as the book has it.

import { button, chips, complaint, countField, group, part, textField } from "../controls.js";
import { h } from "../dom.js";
import { sectionShown } from "../sections.js";
import { edit, freeName, set } from "../works.js";

/**
 * @import { Input } from "../controls.js"
 * @import { Condition, HackOutline } from "../types.js"
 */

const A_FIRST_RULE = "When you roll doubles, take +1 forward.";

/** @param {HackOutline} game */
export function hackForm(game) {
  return [
    part(
      "How it differs from the book",
      sectionShown({ title: "", items: game.changes.length ? game.changes : ["In nothing yet."] }),
    ),
    part(
      "Strings and growth",
      h(
        "div.columns",
        {},
        countField("The String that brings an Advance", ["string_advance", "at"], game.string_advance.at),
        countField("XP for a String Advance", ["string_advance", "xp"], game.string_advance.xp),
        countField("XP for a down beat", ["xp_for_a_miss"], game.xp_for_a_miss),
        countField("XP that an Advance costs", ["xp_per_advance"], game.xp_per_advance),
      ),
    ),
    part(
      "Dice",
      h(
        "div.columns",
        {},
        textField("Dice of every roll", ["dice"], game.dice),
        textField("Down, mixed and up beats", ["tiers"], game.tiers),
      ),
    ),
    conditionsPart(game),
    rulesPart(game),
    h(
      "details.part",
      {},
      h("summary", {}, "Your own words"),
      h(
        "div.columns",
        {},
        Object.entries(game.books_words).map(([id, word]) =>
          textField(word, ["rename", id], game.rename[id], { placeholder: word }),
        ),
      ),
    ),
  ];
}

/** The whole set is one key of the file. @param {HackOutline} game */
function conditionsPart({ conditions, penalty, penalised }) {
  const place = ["conditions"];
  /** @param {Condition} condition @param {number} position */
  function card(condition, position) {
    const change = (/** @type {Partial<Condition>} */ keys) =>
      set(place, conditions.with(position, { ...condition, ...keys }));
    const oninput = (/** @type {Input} */ event) => change({ name: event.target.value });
    const what = condition.penalises.map((id) => penalised[id]).join(", ") || "nothing";
    return h(
      "details.card",
      {},
      h("summary", {}, h("b", {}, condition.name), ` penalises ${what}`),
      h(
        "div.row",
        {},
        textField("Name", [...place, position], condition.name, { oninput }),
        button(`Remove ${condition.name}`, () => set(place, conditions.toSpliced(position, 1)), { class: "quiet" }),
      ),
      chips("It penalises", penalised, condition.penalises, (penalises) => change({ penalises })),
    );
  }
  const name = freeName(
    "Weary",
    conditions.map((each) => each.name),
  );
  return part(
    "Conditions",
    h("div.cards", {}, conditions.map(card)),
    complaint(place),
    h(
      "div.row",
      {},
      countField("What one takes off a roll", ["penalty"], penalty),
      button("Add a Condition", () => set(place, [...conditions, { name, penalises: [], penalty: null }])),
    ),
  );
}

/** @param {HackOutline} game */
function rulesPart({ rules, rolls, without }) {
  const cards = rules.map(({ name, text, said, unread }, position) =>
    group(
      name,
      { class: "card" },
      textField(`${name}, which every PC holds`, ["rules", position, "text"], text, { rows: 3 }),
      h(
        "div",
        { role: "alert" },
        unread.map((line) => h("p.mistake", {}, line)),
      ),
      h("p.hint", {}, said.length ? `Read as: ${said.join(" ")}` : ""),
      button(`Remove ${name}`, () => edit({ verb: "remove", place: ["rules", position] }), { class: "quiet" }),
    ),
  );
  const name = freeName(
    "House rule",
    rules.map((rule) => rule.name),
  );
  const value = { id: name.toLowerCase().replaceAll(" ", "_"), name, text: A_FIRST_RULE, said: [], unread: [] };
  return part(
    "Moves",
    h("div.cards", {}, cards),
    h(
      "div.row",
      {},
      button("Add a house rule", () => edit({ verb: "add", place: ["rules"], value })),
    ),
    chips("Basic moves that your game does without", rolls, without, (ticked) => set(["without"], ticked)),
    complaint(["without"]),
  );
}
