// A piece of work in an address's fragment, which a browser sends to no one: "#v1." and then JSON, deflated.

import { catalogue } from "./state.js";

/** @import { Options, Start, Work } from "./types.js" */

const VERSION = "v1";
const OPTIONS = /** @type {const} */ (["question", "feel", "scene", "foe", "luck", "seed", "earlier", "tiers"]);
const LONGEST_NAME = 200;
const DAMAGED = "This link is damaged, or was cut short on its way to you. Ask for it again.";

/** @param {Work} work */
export async function fragmentOf({ kind, name, text, isEnglish, options }) {
  const json = new Blob([JSON.stringify({ kind, name, text, is_english: isEnglish, options })]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).blob();
  return `#${VERSION}.${(await base64Of(packed)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** @param {string} fragment */
export function holdsWork(fragment) {
  return /^#v\d+\./.test(fragment);
}

/** It may be a stranger's, so only what is known is taken from it. @param {string} fragment @returns {Promise<Start>} */
export async function startIn(fragment) {
  const [version, packed] = fragment.slice(1).split(".");
  if (version !== VERSION) throw new Error("This link was made by a newer tsl-sim than this one.");
  const sent = await unpacked(packed).catch((error) => {
    throw error instanceof RangeError ? error : new Error(DAMAGED);
  });
  const isWhole = [sent?.kind, sent?.name, sent?.text].every((part) => typeof part === "string");
  if (!isWhole || !Object.hasOwn(catalogue.starters, sent.kind)) throw new Error(DAMAGED);
  /** @type {Options} */
  const options = {};
  for (const name of OPTIONS) if (typeof sent.options?.[name] === "string") options[name] = sent.options[name];
  const name = sent.name.slice(0, LONGEST_NAME);
  return {
    kind: sent.kind,
    name,
    text: sent.text,
    is_english: sent.kind === "move" && sent.is_english === true,
    options,
  };
}

/** A short link could unpack without end, so it is read only as far as the limit. @param {string} packed */
async function unpacked(packed) {
  const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (sign) => sign.charCodeAt(0));
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > 2 * catalogue.limits.file) throw new RangeError("This link holds more than any scene or move may.");
    parts.push(part.value);
  }
  return JSON.parse(await new Blob(parts).text());
}

/** @param {Blob} blob @returns {Promise<string>} */
export function base64Of(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",").at(-1) ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
