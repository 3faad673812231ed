// Narrows the list of all that can be done as the GM types.
import { all, on, one } from "./dom.js";

const NO_FIT = 3;

/**
 * The lowest is the best.
 * @param {HTMLElement} item
 * @param {string} typed
 */
function rank(item, typed) {
  if (!typed) return item.hasAttribute("data-if-sought") ? NO_FIT : 0;
  const [title, verb = "", summary = ""] = (item.dataset.words ?? "").toLowerCase().split("|");
  if (title.startsWith(typed) || verb.startsWith(typed)) return 0;
  if (title.includes(typed)) return 1;
  return summary.includes(typed) ? 2 : NO_FIT;
}

export function listenToTheFinder() {
  on("input", "#finding", () => {
    const typed = one("#finding", HTMLInputElement).value.trim().toLowerCase();
    const items = all("#found li", HTMLElement);
    const byNumber = one("#by-number", HTMLElement);
    byNumber.dataset.words = /^#?\d+$/.test(typed) ? typed : "";
    one("button", HTMLElement, byNumber).dataset.open = `/entry?${new URLSearchParams({ number: typed })}`;
    for (const item of items) item.hidden = rank(item, typed) === NO_FIT;
    one("#found", HTMLElement).append(...items.sort((first, second) => rank(first, typed) - rank(second, typed)));
  });
  on("keydown", "#finding", (_, event) => {
    const [best] = all("#found li:not([hidden]) .entry", HTMLElement);
    if (event.key === "Enter" && !event.repeat) {
      // If the dialog closes, this same key would press the button that opened it.
      event.preventDefault();
      best?.click();
    }
    if (event.key === "ArrowDown") best?.focus();
  });
}
