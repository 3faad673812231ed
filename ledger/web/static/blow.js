// The GM's part of the panel: it keeps in view who deals a blow, whom it hits and what it would do.
import { clearFaults, showAnswer } from "./answers.js";
import { openDialog } from "./dialog.js";
import { all, make, on, one, queryOf } from "./dom.js";
import { clear } from "./entering.js";
import { armed, boxes, panel, targets } from "./panel.js";
import { ask } from "./server.js";

const PAUSE_MILLISECONDS = 120;
const PATIENCE_SECONDS = 5;

let previews = 0;
let weighed = "";
let hasOwnDoer = false;
// Whoever's turn it was, or whose actions were shown, when the typing of this blow began.
let usualDoer = "";
let isHandedOver = false;

function isHealing() {
  return new FormData(panel()).get("mode") === "heal";
}

function amount() {
  return one("#amount", HTMLInputElement);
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
  const names = targets().map((box) => box.value);
  const hint = armed()?.hasAttribute("data-burst") ? "Drag over its targets, or" : "Choose a target in the list, or";
  if (chosen.dataset.names === (names.join() || hint)) return;
  chosen.dataset.names = names.join() || hint;
  const chips = names.map((name) => chip(name, saved.includes(name)));
  chosen.replaceChildren(...(chips.length ? chips : [make("span", "soft", hint)]));
}

/** The usual doer, if they are on the side of every target. */
function caster() {
  const up = boxes().find((box) => box.value === usualDoer);
  return up && targets().every((box) => box.dataset.role === up.dataset.role) ? up.value : "";
}

/** By default it is the usual doer, but nobody strikes themselves, and a potion has no caster. */
function showDoer() {
  // Another writer's turn does not change the doer of a blow that is being typed.
  if (!amount().value) usualDoer = panel().dataset.doerNow ?? "";
  if (hasOwnDoer) return;
  const isBottled = one("[name=source]", HTMLSelectElement, panel()).value.startsWith("potion");
  const striker = targets().some((box) => box.value === usualDoer) ? "" : usualDoer;
  one("[name=by]", HTMLSelectElement, panel()).value = isHealing() ? (isBottled ? "" : caster()) : striker;
}

async function showPreview() {
  const turn = ++previews;
  const place = one("#preview", HTMLElement);
  const fields = new FormData(panel());
  place.replaceChildren();
  if (armed() || !targets().length || !(fields.get("amount") || isHealing())) return;
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
  if (turn !== previews) return;
  fields.set("preview", "yes");
  const answer = await ask("/do", PATIENCE_SECONDS, { body: fields }).catch(() => null);
  if (turn !== previews || !answer?.isJson) return;
  const reply = JSON.parse(answer.text);
  if (reply.ok) showAnswer(place, reply);
  else if (!document.getElementById("fault")) place.replaceChildren(make("p", "result soft", reply.message));
}

/** Each row shows what the action that waits would do to it. */
async function showChances() {
  const action = armed();
  const query = queryOf(panel());
  for (const name of ["targets", "roll", "dealt"]) query.delete(name);
  const inPlay = boxes().filter((box) => box.dataset.side);
  const opponents = inPlay.filter((box) => box.dataset.role !== action?.dataset.role);
  for (const box of opponents.length ? opponents : inPlay) query.append("at", box.value);
  const asked = action?.hasAttribute("data-harms") ? `${query} ${one("#live", HTMLElement).dataset.entry}` : "";
  if (asked === weighed) return;
  weighed = asked;
  for (const place of all(".chance", HTMLElement)) place.replaceChildren();
  const answer = asked ? await ask(`/chances?${query}`, PATIENCE_SECONDS).catch(() => null) : null;
  if (asked !== weighed || !answer?.isJson) return;
  const found = new Map(Object.entries(JSON.parse(answer.text)));
  for (const box of boxes())
    box
      .closest(".fighter")
      ?.querySelector(".chance")
      ?.append(found.get(box.value) ?? "");
}

/** @param {string} how The field that was changed, or "cleared" or "put back". */
function update(how) {
  hasOwnDoer = how === "by" || how === "put back" || (hasOwnDoer && how !== "cleared");
  // Only a burst is saved against for half, and evasion must know that it was one.
  if (how === "half" && new FormData(panel()).has("half")) one("[name=area]", HTMLInputElement).checked = true;
  clearFaults(panel());
  showTargets();
  showDoer();
  showPreview();
  showChances();
  amount().placeholder = isHealing() ? "Total, or leave it to be rolled" : "8, or 2d6+3";
}

/**
 * What was chosen here goes into the form. If that is recorded, only a blow that was being typed stays behind.
 * @param {URLSearchParams} query
 * @param {boolean} takesTheBlow
 */
async function handOver(query, takesTheBlow) {
  const usesItUp = takesTheBlow || !amount().value;
  await openDialog(`/form?${query}`);
  isHandedOver = usesItUp && one("#dialog", HTMLDialogElement).open;
}

export function listenForBlows() {
  panel().addEventListener("changed", (event) => update(event instanceof CustomEvent ? event.detail : ""));
  document.addEventListener("news", () => {
    showTargets();
    showDoer();
    showPreview();
    showChances();
  });
  document.addEventListener("recorded", () => isHandedOver && clear(panel()));
  one("#dialog", HTMLDialogElement).addEventListener("close", () => {
    isHandedOver = false;
  });
  on("keydown", "#blow select", (_, event) => {
    if (event.key !== "Enter" || event.defaultPrevented) return;
    event.preventDefault();
    panel().requestSubmit();
  });
  on("click", "[data-in-full]", () => handOver(queryOf(panel()), true));
  on("click", "[data-for-chosen]", (button) => {
    const query = new URLSearchParams(button.dataset.forChosen);
    for (const box of targets()) query.append("targets", box.value);
    if (query.get("verb") === "effect" && targets().length) query.set("by", caster());
    handOver(query, false);
  });
  update("");
}
