// Starts the page, and keeps the address in step with the work that is open.

import { openLink } from "./actions.js";
import { keepUp } from "./asking.js";
import { show } from "./dom.js";
import { fragmentOf, holdsWork } from "./links.js";
import { catalogue, onChange, state, tell } from "./state.js";
import { keepOwnAddress, keepSetting, load, ownAddresses, setting } from "./storage.js";
import { page } from "./view.js";
import { current, open, step } from "./works.js";

const QUIET = 400; // milliseconds. Browsers limit how often an address may change

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
let addressed = "";
let addressing = 0;

/**
 * An entry of this tab's own history names its work. Any other address with work in it is a link.
 * @param {string} id
 */
async function follow(id) {
  addressed = "";
  clearTimeout(addressing);
  if (load(id)) tell({ id });
  else if (holdsWork(location.hash)) await openLink(location.hash);
}

/** If the address changes while a reload is under way, Chromium comes back to the older one, without its state. */
function idAtTheStart() {
  return history.state?.id ?? ownAddresses().find(({ fragment }) => fragment === location.hash)?.id;
}

function keepTheAddress() {
  const work = current();
  const address = JSON.stringify([work.id, work.name, work.text, work.options]);
  if (address === addressed) return;
  addressed = address;
  if (history.state?.id !== work.id) history.replaceState({ id: work.id }, "");
  clearTimeout(addressing);
  addressing = setTimeout(async () => {
    const fragment = await fragmentOf(work);
    if (address !== addressed) return;
    history.replaceState({ id: work.id }, "", fragment);
    keepOwnAddress(fragment, work.id);
  }, QUIET);
}

function draw() {
  const work = current();
  const focused = document.activeElement;
  const around = focused?.closest("section, dialog");
  show(app, page(work));
  if (!focused?.isConnected) around?.querySelector("button")?.focus({ preventScroll: true });
  document.title = `${work.name} · tsl-sim`;
  keepTheAddress();
  keepUp();
}

/** In a text field these keys are the browser's own. @param {KeyboardEvent} event */
function undoByKey(event) {
  const isTyping = document.activeElement?.matches("[type=text], textarea");
  if (isTyping || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(event.key.toLowerCase())) return;
  event.preventDefault();
  step(event.shiftKey || event.key === "y" ? "future" : "past");
}

/** The file that `lab` was started with opens once for each start, and not at every reload. */
function enterTheLab() {
  const isFirst = setting("way-in") !== location.pathname;
  keepSetting("way-in", location.pathname);
  if (isFirst && catalogue.opening) open(catalogue.opening);
}

document.documentElement.style.colorScheme = setting("scheme");
if (catalogue.replies === "server") enterTheLab();
else void navigator.serviceWorker?.register("offline.js").catch(() => {});
await follow(idAtTheStart());
app.replaceChildren();
onChange(draw);
draw();
addEventListener("popstate", () => follow(history.state?.id).then(() => tell()));
addEventListener("keydown", undoByKey);
new IntersectionObserver(
  ([{ isIntersecting }]) => state.isVerdictInView !== isIntersecting && tell({ isVerdictInView: isIntersecting }),
).observe(/** @type {HTMLElement} */ (document.getElementById("verdict")));
