// What can be asked about each kind of work, as the registry's requests: a rough one first, then closer ones.

import { catalogue } from "./state.js";
import { fileOf, outlineOf } from "./works.js";

/**
 * @import { Message, MoveOutline, SceneOutline, Work } from "./types.js"
 * @typedef {{id: string, label: string, steps: Message[], isOpen?: boolean}} Question
 */

// Fixed, so that an answer moves only when she changes something. Verdicts have the seed of their cached figures.
const SEED = 1;
const VERDICT_SEED = 0;

/** @param {Work} work @returns {Question[]} */
export function questionsOf(work) {
  if (work.kind === "dice") return [odds(work)];
  if (work.kind === "hack") return [hack(work)];
  if (work.kind === "move") return [verdict(work), ...comparison(work)];
  const outline = /** @type {SceneOutline | null} */ (outlineOf(work));
  if (!outline) return [{ id: "", label: "Advice", steps: [] }];
  const hasFoes = outline.scenes[sceneChosen(work, outline)].foes.length > 0;
  return [
    ...(hasFoes ? [advice(work, outline)] : []),
    asItStands(work, outline),
    told(work),
    { id: "prep", label: "Prep sheet", steps: asking("prep", [work], { seed: SEED }, { trials: 100 }, {}) },
    ...(outline.has_homebrew ? [{ ...verdict(work), label: "Its homebrew" }] : []),
  ];
}

/** @param {Work} work */
export function questionOf(work) {
  const all = questionsOf(work);
  return all.find(({ id }) => id === work.options.question) ?? all[0];
}

/** Such a scene is refused as a file, but at the table it is no mistake. @param {Work} work */
export function isOver(work) {
  const outline = work.kind === "scene" ? /** @type {SceneOutline | null} */ (outlineOf(work)) : null;
  const foes = outline && !outline.has_scenes ? outline.scenes[0].foes : [];
  const isDown = (/** @type {{conditions: unknown, threshold: unknown}} */ { conditions, threshold }) =>
    typeof conditions === "number" && typeof threshold === "number" && conditions >= threshold;
  return foes.some((foe) => foe.conditions > 0) && foes.every(isDown);
}

/** By default the last with a foe. @param {Work} work @param {SceneOutline} outline */
export function sceneChosen(work, { scenes }) {
  const chosen = Number(work.options.scene ?? NaN);
  return scenes[chosen]
    ? chosen
    : Math.max(
        scenes.findLastIndex(({ foes }) => foes.length),
        0,
      );
}

/** @param {Work} work */
export function feelChosen({ options: { feel } }) {
  return feel && Object.hasOwn(catalogue.feels, feel) ? feel : catalogue.usual_feel;
}

/**
 * @param {string} study @param {Work[]} works
 * @param {object} flags of every step @param {object[]} steps the flags of each
 */
function asking(study, works, flags, ...steps) {
  return steps.map((own) => ({ do: "ask", study, files: works.map(fileOf), flags: { ...flags, ...own } }));
}

/** @param {Work} work @param {SceneOutline} outline @returns {Question} */
function advice(work, outline) {
  const scene = outline.scenes[sceneChosen(work, outline)];
  const foe = scene.foes[Number(work.options.foe || NaN)]?.name;
  const flags = { seed: SEED, feel: feelChosen(work), foe, scene: outline.has_scenes ? scene.name : undefined };
  const plain = { levers: false, styles: false };
  const steps = asking(
    "calibrate",
    [work],
    flags,
    { ...plain, trials: 300, tables: false },
    { ...plain, trials: 1000 },
    {},
  );
  return { id: "advice", label: "Advice", steps };
}

/** @param {Work} work @param {SceneOutline} outline @returns {Question} */
function asItStands(work, outline) {
  const study = outline.is_campaign ? "campaign" : "simulate";
  return { id: "stands", label: "As it stands", steps: asking(study, [work], { seed: SEED }, { trials: 50 }, {}) };
}

/** @param {Work} work @returns {Question} */
function told(work) {
  const flags = { seed: Number(work.options.seed) || SEED, kind: work.options.luck };
  return { id: "told", label: "Told example", steps: asking("replay", [work], flags, {}), isOpen: true };
}

/** The official playbooks are known only at the full count of trials. @param {Work} work @returns {Question} */
function verdict(work) {
  const isSlow = work.kind === "scene" || /** @type {MoveOutline | null} */ (work.outline)?.has_playbook;
  const rough = isSlow
    ? [{ quick: true }]
    : [
        { quick: true, trials: 200 },
        { quick: true, edits: true, trials: 900 },
      ];
  const played = asking("balance", [work], { seed: VERDICT_SEED }, ...rough, {});
  const steps = [{ do: "glance", kind: "move", file: fileOf(work) }, ...played];
  return { id: "verdict", label: "Verdict", steps };
}

/** @param {Work} work @returns {Question[]} */
function comparison(work) {
  const { earlier } = work.options;
  if (earlier === undefined) return [];
  const drafts = [
    { ...work, name: "kept draft", text: earlier },
    { ...work, name: "this draft" },
  ];
  const isSlow = /** @type {MoveOutline | null} */ (work.outline)?.has_playbook;
  const steps = asking("compare", drafts, { seed: VERDICT_SEED }, ...(isSlow ? [] : [{ trials: 200 }]), {});
  return [{ id: "compare", label: "Compare drafts", steps }];
}

/** @param {Work} work @returns {Question} */
function hack(work) {
  const steps = asking("hack", [work], { seed: VERDICT_SEED }, { trials: 90 }, { trials: 600 }, {});
  return { id: "hack", label: "What it does", steps: [{ do: "glance", kind: "hack", file: fileOf(work) }, ...steps] };
}

/** @param {Work} work @returns {Question} */
function odds({ text, options }) {
  const rolls = text.split("\n").filter((line) => line.trim());
  const steps = [{ do: "ask", study: "odds", rolls, flags: { tiers: options.tiers?.trim() || undefined } }];
  return { id: "odds", label: "Odds", steps, isOpen: true };
}
