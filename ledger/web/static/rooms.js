// What the rooms have besides forms: filters, shortcuts, stepping through a fight, and copying.
import { all, make, on, one, queryOf } from "./dom.js";
import { goHome, isTyping } from "./entering.js";
import { refresh, seen } from "./follow.js";

const PAUSE_MILLISECONDS = 150;
let pause = 0;
let awaitsAForetelling = false;

/**
 * The filters go into the link, so that the page follows the campaign with them.
 * @param {HTMLElement} form
 */
function filter(form) {
  if (!(form instanceof HTMLFormElement)) return;
  clearTimeout(pause);
  pause = setTimeout(() => {
    history.replaceState(null, "", `?${queryOf(form)}`);
    refresh(true);
  }, PAUSE_MILLISECONDS);
}

/**
 * Every shortcut needs Alt or Ctrl, so that no typing can set one off.
 * @param {KeyboardEvent} event
 */
function shortcut(event) {
  if (event.altKey === (event.ctrlKey || event.metaKey) || document.querySelector("dialog[open]")) return;
  const key = `${event.altKey ? "Alt" : "Control"}${event.shiftKey ? "+Shift" : ""}+${event.code}`;
  const control = all("[data-key]", HTMLElement).find((each) => each.dataset.key?.split(" ").includes(key));
  const hasTyped = isTyping(event) && event.target instanceof HTMLInputElement && event.target.value;
  const undoesTyping = /^Control.*Key[YZ]$/.test(key) && hasTyped;
  if (!control || undoesTyping) return;
  event.preventDefault();
  if (!event.repeat) control.click();
  if (control instanceof HTMLInputElement) goHome();
}

/** @param {HTMLElement} button */
function copy(button) {
  // The clipboard's own interface needs HTTPS or this very machine.
  const text = Object.assign(document.createElement("textarea"), { value: button.dataset.copies, className: "unseen" });
  document.body.appendChild(text).select();
  const copied = document.execCommand("copy");
  text.remove();
  button.focus();
  one("#said", HTMLElement).replaceChildren(make("p", "", copied ? "Copied." : "This browser would not copy it."));
}

/** It appears under its encounter, which may be the end of the window. */
function showTheForetelling() {
  const shown = awaitsAForetelling ? document.getElementById("foretelling") : null;
  if (!shown?.querySelector("table, .refused")) return;
  awaitsAForetelling = false;
  shown.scrollIntoView({ block: "nearest" });
}

/** The GM may still be reading it, so it stays. Its buttons may no longer fit. */
function markAnOvertakenAnswer() {
  const said = one("#said", HTMLElement);
  const entry = said.dataset.entry;
  if (!(entry && said.firstChild && Number(entry) < seen().entry)) return;
  said.removeAttribute("data-entry");
  said.querySelector(":scope > .actions")?.remove();
  said.prepend(make("p", "soft", `Earlier, at #${entry}:`));
}

export function listenToTheRooms() {
  document.addEventListener("news", markAnOvertakenAnswer);
  on("click", '[data-post="/foretell"]', () => {
    awaitsAForetelling = true;
    one("#said", HTMLElement).replaceChildren();
  });
  document.addEventListener("news", showTheForetelling);
  on("input", "[data-filters]", filter);
  on("click", "[data-steps]", (button) => {
    const slider = one("[name=step]", HTMLInputElement);
    slider.stepUp(Number(button.dataset.steps));
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  });
  on("click", "[data-copies]", copy);
  document.addEventListener("keydown", shortcut);
}
