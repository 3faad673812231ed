// The dialogs: an entry's explanation and its corrections, a replay, charts, and adding characters.
import { element, find, findAll, valuesOf } from "./dom.js";
import { quote, send } from "./send.js";

const panel = find("#panel", HTMLDialogElement);
const body = element("panel-body");
const adding = find("#adding", HTMLDialogElement);
let previewedLine = "";

/** @param {string} url */
export async function openPanel(url) {
  const response = await fetch(url);
  if (response.ok) body.innerHTML = await response.text();
  else body.textContent = await response.text();
  if (!panel.open) panel.showModal();
  findAll("[autofocus]", body).at(0)?.focus({ preventScroll: true });
}

export function openAdding() {
  adding.showModal();
}

/** @param {string} line */
async function sendAndClose(line) {
  const reply = await send({ line }, find(".said", HTMLElement, body));
  if (reply.ok) panel.close();
}

/**
 * @param {HTMLFormElement} form
 * @param {string} verb
 * @param {string[]} moreFlags
 */
function correctionLine(form, verb, moreFlags = []) {
  const { amount, target, command, reason } = valuesOf(form);
  const words = [verb, form.dataset.entry, ...moreFlags, "--reason", quote(reason)];
  if (verb === "amend") {
    if (amount) words.push("--amount", quote(amount));
    if (target) words.push("--target", quote(target));
    if (command) words.push("--", command);
  }
  return words.join(" ");
}

/**
 * @param {HTMLFormElement} form
 * @param {string} verb
 */
async function preview(form, verb) {
  const said = find(".said", HTMLElement, body);
  const asked = JSON.stringify(valuesOf(form));
  const reply = await send({ line: correctionLine(form, verb, ["--dry-run"]) }, said);
  const isStale = !form.isConnected || JSON.stringify(valuesOf(form)) !== asked;
  if (isStale) said.textContent = "The form was changed meanwhile. Press again for a new preview.";
  previewedLine = reply.ok && !isStale ? correctionLine(form, verb) : "";
  for (const confirm of findAll("#confirm")) {
    confirm.hidden = !previewedLine;
    confirm.focus();
  }
}

body.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement && submitter instanceof HTMLButtonElement)) return;
  const verb = submitter.value;
  if (verb === "dispute" || verb === "resolve") {
    sendAndClose(`${verb} ${form.dataset.entry} -- ${quote(valuesOf(form).reason)}`);
  } else {
    preview(form, verb);
  }
});

body.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.id === "slider") {
    for (const [at, frame] of findAll(".frame", body).entries()) frame.hidden = at !== target.valueAsNumber;
  } else {
    element("confirm").hidden = true;
  }
});

body.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  if (target.dataset.combat) openPanel(`/fight?combat=${target.dataset.combat}`);
  if (target.id === "confirm" && previewedLine) {
    sendAndClose(previewedLine);
    previewedLine = "";
  }
});

/** @param {HTMLFormElement} form */
function addLine(form) {
  const { name, role, unliving, ...numbers } = valuesOf(form);
  const words = ["add"];
  for (const [flag, value] of Object.entries(numbers)) {
    if (value) words.push(`--${flag}`, quote(value));
  }
  if (role) words.push(`--${role}`);
  if (unliving) words.push("--unliving");
  return [...words, "--", quote(name)].join(" ");
}

adding.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method === "dialog") return;
  event.preventDefault();
  if (form.inert) return;
  form.inert = true;
  const said = find(".said", HTMLElement, adding);
  const sent = form.id === "paste" ? send(valuesOf(form), said, "/import") : send({ line: addLine(form) }, said);
  const reply = await sent;
  form.inert = false;
  if (reply.ok) form.reset();
  const focused = document.activeElement;
  const hasGoneOn = focused?.matches("input, select, textarea") && !form.contains(focused);
  if (!hasGoneOn) find("input, textarea", HTMLElement, form).focus();
});
