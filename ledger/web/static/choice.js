// Which characters the GM has chosen as targets.
import { element, find, findAll } from "./dom.js";

/** @type {string[]} */
let chosen = [];
/** @type {string | undefined} */
let whoseTurn;
let used = false; // the next tick then starts a new choice

export function rows(selector = "") {
  return findAll(`#characters .row${selector}`);
}

/** @param {HTMLElement} row */
export function nameOf(row) {
  return row.dataset.name ?? "";
}

export function chosenNames() {
  return chosen;
}

export function paint() {
  const present = rows().map(nameOf);
  chosen = chosen.filter((name) => present.includes(name));
  for (const row of rows()) {
    const isChosen = chosen.includes(nameOf(row));
    find("input", HTMLInputElement, row).checked = isChosen;
    row.classList.toggle("chosen", isChosen);
  }
  document.body.dataset.combat = element("clock").dataset.combat;
  const up = rows(".up").at(0);
  if (up && nameOf(up) !== whoseTurn) up.scrollIntoView({ block: "nearest" });
  whoseTurn = up && nameOf(up);
}

export function forgetChoice() {
  chosen = [];
  paint();
}

export function markChoiceUsed() {
  used = true;
}

/**
 * @param {1 | -1} step
 * @param {boolean} extend
 */
export function moveChoice(step, extend) {
  const all = rows();
  const at = all.findIndex((row) => nameOf(row) === chosen.at(-1));
  const row = all.at(at < 0 ? Math.min(0, step) : (at + step) % all.length);
  if (!row) return;
  const kept = extend ? chosen.filter((name) => name !== nameOf(row)) : [];
  chosen = [...kept, nameOf(row)];
  paint();
  row.scrollIntoView({ block: "nearest" });
}

/**
 * @param {string} name
 * @param {{ticked: boolean, extend: boolean}} how
 */
export function choose(name, { ticked, extend }) {
  const wasChosen = chosen.includes(name);
  if (used && ticked && !wasChosen) chosen = [];
  used = false;
  const others = chosen.filter((each) => each !== name);
  if (ticked || extend) {
    chosen = wasChosen ? others : [...others, name];
  } else {
    const wasTheOnlyOne = wasChosen && others.length === 0;
    chosen = wasTheOnlyOne ? [] : [name];
  }
  // The browser puts a checkbox back after a prevented click, so paint after that.
  setTimeout(paint);
}
