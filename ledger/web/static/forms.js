// Sends a form or a button, and deals with the answer.
import { clearFaults, showAnswer, showBesideItsField } from "./answers.js";
import { closeDialog } from "./dialog.js";
import { on, one } from "./dom.js";
import { refresh } from "./follow.js";
import { send } from "./send.js";

/**
 * Shows that it is under way, and ignores it if it already is.
 * @param {HTMLElement} control
 * @param {FormData} fields
 */
async function sendFor(control, fields) {
  if (control.hasAttribute("aria-busy") && !control.hasAttribute("data-queues")) return null;
  control.setAttribute("aria-busy", "true");
  const reply = await send(control.closest("[data-post]")?.getAttribute("data-post") ?? "", fields);
  control.removeAttribute("aria-busy");
  return reply;
}

/** @param {import("./send.js").Reply} reply */
async function done(reply) {
  closeDialog();
  showAnswer(one("#said", HTMLElement), reply);
  await refresh(true);
}

/** @param {HTMLElement} button */
async function press(button) {
  const fields = new FormData();
  for (const [name, value] of new URLSearchParams(button.dataset.do)) fields.append(name, value);
  const reply = await sendFor(button, fields);
  if (!reply) return;
  if (reply.ok) document.dispatchEvent(new CustomEvent("pressed", { detail: fields.get("verb") }));
  await done(reply);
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
 * @param {HTMLFormElement} form
 * @param {string} [confirmedAt]
 */
async function submit(form, confirmedAt) {
  const fields = new FormData(form);
  const typed = JSON.stringify([...fields]);
  if (confirmedAt) {
    fields.set("confirmed", "yes");
    fields.set("seen", confirmedAt);
  }
  const reply = await sendFor(form, fields);
  if (!reply) return;
  clearFaults(form);
  const outcome = form.querySelector(".outcome") ?? one("#said", HTMLElement);
  if (reply.code === "stale" && confirmedAt) {
    offerToConfirm(form, null);
    await submit(form);
    outcome.prepend("Something else was recorded meanwhile, so look at this again.");
  } else if (reply.confirms) {
    // What was changed while this was on its way has not been shown.
    if (typed !== JSON.stringify([...new FormData(form)])) return;
    offerToConfirm(form, reply.confirms);
    showAnswer(outcome, reply);
    outcome.scrollIntoView({ block: "nearest" });
  } else if (!reply.ok) {
    if (!showBesideItsField(form, reply)) showAnswer(outcome, reply);
    outcome.scrollIntoView({ block: "nearest" });
  } else if (form.hasAttribute("data-reloads")) {
    // An answer has news that must be read first, and its own link onwards.
    if (reply.html) showAnswer(form, reply);
    else location.assign("/");
  } else {
    offerToConfirm(form, null);
    if (!form.classList.contains("option")) form.reset();
    document.dispatchEvent(new Event("recorded"));
    const startsAFight = fields.get("verb") === "combat start" && location.pathname !== "/";
    await (startsAFight ? location.assign("/") : done(reply));
  }
}

export function listenForWrites() {
  on("click", "[data-do]", press);
  on("submit", "form", (form, event) => {
    event.preventDefault();
    if (form instanceof HTMLFormElement && !form.hasAttribute("data-filters")) submit(form);
  });
  on("click", "[data-confirm]", (button) => {
    const form = button.closest("form");
    if (form) submit(form, button.dataset.confirm);
  });
  on("input", "form", (form) => {
    if (form instanceof HTMLFormElement) offerToConfirm(form, null);
  });
  // A key that is held down presses nothing twice.
  on("keydown", "input, select, button", (_, event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}
