// What the buttons do that takes more than one change: files in, files out, and links.

import { errand, standingOf } from "./asking.js";
import { base64Of, fragmentOf, holdsWork, startIn } from "./links.js";
import { catalogue, tell } from "./state.js";
import { load } from "./storage.js";
import { choose, current, edit, fileOf, open, write } from "./works.js";

/** @import { Offer, Work } from "./types.js" */

/** @param {Offer} offer */
export function accept(offer) {
  const work = current();
  if (!standingOf(work).isCurrent) return;
  if (offer.text === undefined) edit({ verb: "patch", place: [], value: offer.patch });
  else write(offer.text);
  if (offer.kind === "mend" && work.kind === "move") choose({ earlier: work.options.earlier ?? work.text });
  document.getElementById("verdict")?.focus({ preventScroll: true });
}

/** @param {File[]} files */
async function uploadsOf(files) {
  const { upload } = catalogue.limits;
  if (files.reduce((size, file) => size + file.size, 0) > upload) {
    throw new Error(`That is over the limit of ${upload / 1e6} MB.`);
  }
  return Promise.all(files.map(async (file) => ({ name: file.name, content: file.size ? await base64Of(file) : "" })));
}

/** @param {File[]} files */
export async function openFile(files) {
  const start = await errand("Opening the file", async () => ({ do: "open", upload: (await uploadsOf(files))[0] }));
  if (start) open(start, true);
}

/** @param {"party" | "logs"} what @param {File[]} files */
export async function bringIn(what, files) {
  const work = current();
  const message = async () => ({ do: what, file: fileOf(work), uploads: await uploadsOf(files) });
  const reply = await errand(what === "party" ? "Reading the party" : "Reading the log", message);
  if (!reply) return;
  if (current().id !== work.id || load(work.id)?.text !== work.text) {
    return tell({
      notice: { lines: ["The scene changed while that was being read. Pick it again."], isMistake: true },
    });
  }
  write(reply.text);
  const { headline, lead, more, sections } = reply.shown;
  tell({ notice: { lines: [[headline, ...lead].join(" "), ...more], sections } });
}

/** A copy to tick off at the table, so that her plan stays as it is. @param {number} scene @param {string} name */
export async function playNow(scene, name) {
  const work = current();
  const reply = await errand("Setting the scene", () => ({ do: "alone", file: fileOf(work), scene }));
  if (reply) open({ kind: "scene", name, text: reply.text, is_english: false, options: { question: "stands" } }, true);
}

/** @param {Work} work */
export async function downloadYaml(work) {
  const reply = work.isEnglish ? await errand("Writing the YAML", () => ({ do: "yaml", file: fileOf(work) })) : work;
  if (reply) download(work, "yaml", reply.text);
}

/** @param {Work} work */
export async function downloadReport(work) {
  const { step } = standingOf(work);
  const reply = step && (await errand("Writing the report", () => ({ ...step, do: "report" })));
  if (reply) download(work, "html", reply.html);
}

/** @param {Work} work @param {string} suffix @param {string} text */
export function download(work, suffix, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = `${
    work.name
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "")
      .toLowerCase() || work.kind
  }.${suffix}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The address of `lab` is its key, and must not go into a link. @param {Work} work */
export async function share(work) {
  const isLocal = catalogue.replies === "server";
  const link = (isLocal ? `${location.origin}/` : location.origin + location.pathname) + (await fragmentOf(work));
  const isCopied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  const lines = [
    `${isCopied ? "The link is copied." : "Copy this link."} It holds the whole of "${work.name}", as it is now.`,
  ];
  if (isLocal) lines.push("This page runs on your own computer, so a friend pastes the link under My work in hers.");
  tell({ notice: { lines, link } });
}

/** Whether it could be opened. @param {string} link */
export async function openLink(link) {
  const fragment = link.trim().slice(link.trim().indexOf("#"));
  try {
    if (!holdsWork(fragment)) throw new Error("That is not a link to a piece of work. Make one with Share.");
    open(await startIn(fragment));
    return true;
  } catch (error) {
    tell({ notice: { lines: [/** @type {Error} */ (error).message], isMistake: true } });
    return false;
  }
}
