// The panel for a blow: it keeps in view who deals it, whom it hits and what it would do.
import { clearFaults, showAnswer } from "./answers.js";
import { openDialog } from "./dialog.js";
import { all, make, on, one, queryOf } from "./dom.js";
import { ask } from "./server.js";

const PAUSE_MILLISECONDS = 120;
const PATIENCE_SECONDS = 5;

let previews = 0;
let hasOwnDoer = false;
let isHandedOver = false;

function panel() {
  return one("#blow", HTMLFormElement);
}

function targets() {
  return all("#order [name=targets]:checked", HTMLInputElement).map((box) => box.value);
}

function isHealing() {
  return new FormData(panel()).get("mode") === "heal";
}

function isUntouched() {
  return !targets().length && !one("#amount", HTMLInputElement).value;
}

/**
 * @param {string} name
 * @param {boolean} saved
 */
function chip(name, saved) {
  const box = Object.assign(document.createElement("input"), { type: "checkbox", name: "half", value: name });
  box.checked = saved;
  box.ariaLabel = `${name} saved for half`;
  return make("span", "chip", make("b", "", name), make("label", "tick for-blow", box, "saved"));
}

function showTargets() {
  const saved = new FormData(panel()).getAll("half");
  const chosen = one("#chosen", HTMLElement);
  const names = targets();
  if (chosen.dataset.names === names.join()) return;
  chosen.dataset.names = names.join();
  const chips = names.map((name) => chip(name, saved.includes(name)));
  chosen.replaceChildren(...(chips.length ? chips : [make("span", "soft", "Choose a target in the list.")]));
}

/** By default it is whoever's turn it is, but nobody strikes themselves. */
function showDoer() {
  const turn = panel().dataset.turn ?? "";
  if (!hasOwnDoer)
    one("[name=by]", HTMLSelectElement, panel()).value = targets().includes(turn) && !isHealing() ? "" : turn;
}

async function showPreview() {
  const turn = ++previews;
  const place = one("#preview", HTMLElement);
  const fields = new FormData(panel());
  place.replaceChildren();
  if (!targets().length || !(fields.get("amount") || isHealing())) return;
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
  if (turn !== previews) return;
  fields.set("preview", "yes");
  const answer = await ask("/do", PATIENCE_SECONDS, { body: fields }).catch(() => null);
  if (turn !== previews || !answer?.isJson) return;
  const reply = JSON.parse(answer.text);
  if (reply.ok) showAnswer(place, reply);
  else if (!document.getElementById("fault")) place.replaceChildren(make("p", "result soft", reply.message));
}

export function update() {
  clearFaults(panel());
  showTargets();
  showDoer();
  showPreview();
  one("#amount", HTMLInputElement).placeholder = isHealing() ? "Total, if rolled" : "8, or 2d6+3";
}

export function listenForBlows() {
  on("input", "#blow, #order", (_, event) => {
    hasOwnDoer ||= event.target instanceof HTMLSelectElement && event.target.name === "by";
    update();
  });
  panel().addEventListener("reset", () => {
    hasOwnDoer = false;
    // The fields are emptied only after this event.
    setTimeout(update);
  });
  document.addEventListener("news", () => {
    // Another writer's turn does not change the doer of a blow that is being typed.
    if (isUntouched()) showDoer();
    showTargets();
    showPreview();
  });
  document.addEventListener("pressed", (event) => {
    if (event instanceof CustomEvent && ["next", "combat end"].includes(event.detail)) panel().reset();
  });
  document.addEventListener("recorded", () => {
    if (isHandedOver) panel().reset();
  });
  one("#dialog", HTMLDialogElement).addEventListener("close", () => {
    isHandedOver = false;
  });
  on("keydown", "#blow, #order", (_, event) => {
    if (event.key === "Escape") panel().reset();
  });
  on("keydown", "#blow select", (_, event) => {
    if (event.key !== "Enter" || event.repeat) return;
    event.preventDefault();
    panel().requestSubmit();
  });
  on("click", "[data-in-full]", () => handOver(queryOf(panel())));
  on("click", "[data-for-chosen]", (button) => {
    const query = new URLSearchParams(button.dataset.forChosen);
    for (const name of targets()) query.append("targets", name);
    handOver(query);
  });
  update();
}

/**
 * What was chosen here goes into the form. If that is recorded, nothing is left behind for the next blow.
 * @param {URLSearchParams} query
 */
async function handOver(query) {
  await openDialog(`/form?${query}`);
  isHandedOver = one("#dialog", HTMLDialogElement).open;
}
