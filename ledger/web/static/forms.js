// Sends a form or a button, and deals with the answer.
import { clearFaults, showAnswer, showBesideItsField } from "./answers.js";
import { askFirst, closeDialog } from "./dialog.js";
import { all, make, on, one } from "./dom.js";
import { clear, Entry, goHome, listenToWhatIsEntered, recoverTheFocus } from "./entering.js";
import { refresh } from "./follow.js";
import { send } from "./send.js";

/** @typedef {import("./send.js").Reply} Reply */

/** @type {WeakMap<HTMLElement, number>} */
const underWay = new WeakMap();

function said() {
  return one("#said", HTMLElement);
}

/**
 * @param {HTMLElement} control
 * @param {number} more
 */
function countUnderWay(control, more) {
  const count = (underWay.get(control) ?? 0) + more;
  underWay.set(control, count);
  if (count) control.setAttribute("aria-busy", "true");
  else control.removeAttribute("aria-busy");
}

/**
 * It is under way until the page shows what came of it.
 * @param {HTMLElement} control
 * @param {string} [confirmedAt] The entry that was newest when its result was shown.
 */
export async function enter(control, confirmedAt) {
  const entry = Entry.from(control);
  if (!entry) return;
  if (confirmedAt) {
    entry.fields.set("confirmed", "yes");
    entry.fields.set("seen", confirmedAt);
  }
  document.dispatchEvent(new CustomEvent("sending", { detail: entry.fields.get("verb") }));
  countUnderWay(control, 1);
  const reply = await send(entry.url, entry.fields);
  const isOutOfDate = reply.code === "stale" && confirmedAt;
  if (!isOutOfDate) await dealWith(entry, reply);
  countUnderWay(control, -1);
  if (isOutOfDate && entry.form) await showAgain(entry.form);
}

/** @param {HTMLFormElement} form */
async function showAgain(form) {
  offerToConfirm(form, null);
  await enter(form);
  form.querySelector(".outcome")?.prepend("Something else was recorded meanwhile, so look at this again.");
}

/**
 * @param {Entry} entry
 * @param {Reply} reply
 */
async function dealWith(entry, reply) {
  const form = entry.form?.isConnected ? entry.form : null;
  if (reply.confirms) question(entry, reply);
  else if (!reply.ok && form) refuse(entry, form, reply);
  else if (form?.hasAttribute("data-reloads")) {
    // An answer has news that must be read first, and its own link onwards.
    if (reply.html) showAnswer(form, reply);
    else location.assign("/");
  } else if (reply.ok && entry.fields.get("verb") === "combat start" && location.pathname !== "/") location.assign("/");
  else await finish(entry, reply);
}

/**
 * @param {Entry} entry
 * @param {Reply} reply
 */
async function finish(entry, reply) {
  if (entry.form && !(entry.isTaken || entry.isOvertaken)) {
    clearFaults(entry.form);
    offerToConfirm(entry.form, null);
    clear(entry.form);
  }
  // A dialog that has been opened since is not this entry's to close.
  if (entry.control.isConnected && entry.control.closest("dialog")) {
    if (reply.ok) document.dispatchEvent(new Event("recorded"));
    closeDialog();
    goHome();
  }
  if (reply.html || reply.output || reply.message) showAnswer(said(), reply);
  said().dataset.entry = String(reply.entry ?? "");
  await refresh(true);
  recoverTheFocus();
}

/**
 * @param {Entry} entry
 * @param {Reply} reply
 */
function question(entry, reply) {
  const outcome = entry.form?.querySelector("[data-confirm]") && entry.form.querySelector(".outcome");
  if (!(entry.form && outcome)) {
    const confirmed = [...entry.shown, ["confirmed", "yes"], ["seen", reply.confirms]];
    askFirst(reply.html ?? "", entry.url, new URLSearchParams(confirmed.map((pair) => pair.map(String))));
    putBackIfCancelled(entry);
    return;
  }
  // What was changed while this was on its way has not been shown.
  if (entry.isOvertaken) return;
  clearFaults(entry.form);
  offerToConfirm(entry.form, reply.confirms ?? null);
  showAnswer(outcome, reply);
  outcome.scrollIntoView({ block: "nearest" });
}

/**
 * Real dice that were typed must not be lost to a wrong target.
 * @param {Entry} entry
 */
function putBackIfCancelled(entry) {
  const settled = new AbortController();
  const { signal } = settled;
  const onClose = () => {
    settled.abort();
    if (!entry.isOvertaken) entry.putBack();
  };
  document.addEventListener("sending", () => settled.abort(), { signal });
  one("#dialog", HTMLDialogElement).addEventListener("close", onClose, { signal });
}

/**
 * @param {Entry} entry
 * @param {HTMLFormElement} form
 * @param {Reply} reply
 */
function refuse(entry, form, reply) {
  if (entry.isTaken && entry.isOvertaken) {
    const again = Object.assign(make("button", "", "Put the earlier one back"), { type: "button" });
    again.addEventListener("click", () => entry.putBack());
    showAnswer(said(), reply);
    said().append(again);
    return;
  }
  entry.putBack();
  clearFaults(form);
  const outcome = form.querySelector(".outcome") ?? said();
  if (!showBesideItsField(form, reply)) showAnswer(outcome, reply);
  outcome.scrollIntoView({ block: "nearest" });
}

/**
 * @param {HTMLFormElement} form
 * @param {number | null} entry The one that was newest when the result was shown, or null to take the offer back.
 */
function offerToConfirm(form, entry) {
  const confirm = form.querySelector("[data-confirm]");
  if (!(confirm instanceof HTMLElement)) return;
  if (!confirm.hidden) form.querySelector(".outcome")?.replaceChildren();
  confirm.hidden = entry === null;
  confirm.dataset.confirm = String(entry);
}

/**
 * In a list of numbers, Enter goes on to the next, and from the last to the button.
 * @param {HTMLElement} box
 * @param {KeyboardEvent} event
 */
function stepOn(box, event) {
  const form = box.closest("form");
  if (event.key !== "Enter" || !form) return;
  event.preventDefault();
  const stops = all("[data-steps-on], .foot .strong", HTMLElement, form);
  stops[stops.indexOf(box) + 1]?.focus();
}

/**
 * A box for a whole group and the boxes for its members rule each other out.
 * @param {HTMLElement} box
 */
function keepGroupsApart(box) {
  for (const other of all("input:checked", HTMLInputElement, box.closest(".choices") ?? box)) {
    if (other !== box && (other.hasAttribute("data-group") || box.hasAttribute("data-group"))) other.checked = false;
  }
}

/** @param {HTMLElement} button */
function fill(button) {
  const form = button.closest("form") ?? document;
  const box = one(`[name="${button.dataset.fills}"]`, HTMLInputElement, form);
  box.value = button.getAttribute("value") ?? "";
  box.dispatchEvent(new Event("input", { bubbles: true }));
  goHome();
}

export function listenForWrites() {
  listenToWhatIsEntered();
  on("click", "[data-do]", (button) => enter(button));
  on("submit", "form", (form, event) => {
    event.preventDefault();
    if (!form.matches("[data-filters], [data-opens]")) enter(form);
  });
  on("click", "[data-confirm]", (button) => {
    const form = button.closest("form");
    if (form) enter(form, button.dataset.confirm);
  });
  on("input", "form", (form) => {
    if (form instanceof HTMLFormElement) offerToConfirm(form, null);
  });
  on("keydown", "[data-steps-on]", stepOn);
  on("input", ".choices input", keepGroupsApart);
  on("click", "[data-fills]", fill);
}
