// The panel that the GM and a seat share: one press on an action and one on a target is the whole attack.
import { clearFaults } from "./answers.js";
import { all, on, one } from "./dom.js";
import { clear, goHome, noteAChange, noteThePress, typeOver } from "./entering.js";
import { enter } from "./forms.js";

let wasArmed = false;

export function panel() {
  return one("#blow", HTMLFormElement);
}

export function boxes() {
  return all("#order [name=targets]", HTMLInputElement);
}

export function targets() {
  return boxes().filter((box) => box.checked);
}

/** The action that waits for a target, if one does. */
export function armed() {
  return all(".action input:checked", HTMLInputElement, panel()).at(0);
}

/** @param {(box: HTMLInputElement) => boolean} isChosen */
export function choose(isChosen) {
  for (const [box, checked] of boxes().map((each) => /** @type {const} */ ([each, isChosen(each)]))) {
    box.checked = checked;
  }
  noteAChange(panel());
}

/**
 * A row chooses one target, and its box or Shift one more. A burst gathers its targets, and waits for its button.
 * @param {HTMLElement} row
 * @param {MouseEvent} event
 */
function pressRow(row, event) {
  if (event.defaultPrevented || !(event.target instanceof Element) || event.target.closest("button, input")) return;
  event.preventDefault();
  const own = one("[name=targets]", HTMLInputElement, row);
  const gathers = event.shiftKey || event.ctrlKey || event.metaKey || armed()?.hasAttribute("data-burst");
  choose((box) => (gathers ? box.checked !== (box === own) : box === own));
  if (armed() && !gathers) enter(panel());
  typeOver();
}

/** What was typed or ticked for one action may be out of sight, and must not go with another. */
function forgetTheDice() {
  for (const input of all(":is(.for-attack, .field.for-action) input", HTMLInputElement, panel())) {
    if (input.type === "text") input.value = "";
    else input.checked = input.defaultChecked;
  }
}

export function listenToThePanel() {
  panel().addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.name === "mode") forgetTheDice();
  });
  on("click", "#order .fighter", pressRow);
  on("click", "button[data-side]", (button) => {
    choose((box) => box.dataset.side === button.dataset.side);
    goHome();
  });
  on("click", "#blow :is([type=radio], [type=checkbox])", (_, event) => {
    if (event.detail) setTimeout(goHome);
  });
  // On a phone the targets then open under the finger, and a double tap must not strike one.
  on("change", ".action input", noteThePress);
  on("click", "[data-cancels]", () => clear(panel()));
  on("keydown", "#blow, #order", (_, event) => {
    if (event.key === "Escape") clear(panel());
  });
  panel().addEventListener("changed", (event) => {
    wasArmed = Boolean(armed());
    if (event instanceof CustomEvent && event.detail === "cleared") clearFaults(panel());
  });
  document.addEventListener("news", () => {
    // The turn has moved on, and its actions with it. The next press on a row must not be taken for a blow.
    if (wasArmed && !armed()) clear(panel());
  });
  document.addEventListener("sending", (event) => {
    if (event instanceof CustomEvent && ["next", "combat end"].includes(event.detail)) clear(panel());
  });
}
