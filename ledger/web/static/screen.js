// The GM's screen: what each click and key does.
import { choose, forgetChoice, markChoiceUsed, moveChoice, nameOf, paint } from "./choice.js";
import { element, find } from "./dom.js";
import { follow } from "./follow.js";
import { amount, combatLine, flags, Incomplete, linesWithAnAmount, multiplierBox, plainLines } from "./lines.js";
import { openAdding, openPanel } from "./panels.js";
import { afterEach, send, show } from "./send.js";

/** @type {Record<string, string>} */
const ACTIONS_BY_KEY = { n: "next", s: "start", E: "end", a: "act", c: "check", u: "undo", r: "redo" };
// After these the choice is stale, and would narrow the next rest or action to whoever was last hit.
const FORGETTING_ACTIONS = ["next", "end"];

const commandBox = find("#line", HTMLInputElement);

/**
 * The boxes are emptied at once, so that a second press has nothing to send, and given back on a refusal.
 * @param {HTMLInputElement[]} boxes
 * @param {string} line
 */
async function sendFrom(boxes, line) {
  const values = new Map(boxes.map((box) => [box, box.value]));
  for (const box of boxes) box.value = "";
  const reply = await send({ line });
  const typedAnew = boxes.some((box) => box.value);
  if (reply.ok || typedAnew) return;
  for (const [box, value] of values) box.value = value;
}

// Who fights, and what the players rolled, is for the GM to look over before it is recorded.
function proposeCombat() {
  commandBox.value = combatLine();
  commandBox.focus();
  const output =
    "Enter rolls initiative for these. For a player's own roll add =15 to the name; for an ambush, --surprised party.";
  show(element("answer"), { ok: true, output });
}

/** @param {string} action */
function record(action) {
  if (action in linesWithAnAmount) {
    sendFrom([amount, flags], linesWithAnAmount[action]());
  } else {
    sendFrom([], plainLines[action]());
  }
  if (FORGETTING_ACTIONS.includes(action)) forgetChoice();
  markChoiceUsed();
  const multiplier = multiplierBox();
  if (multiplier) multiplier.value = "2";
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** @param {string} action */
function perform(action) {
  try {
    if (action === "add") openAdding();
    else if (action === "start") proposeCombat();
    else if (action === "fight") openPanel("/fight");
    else record(action);
  } catch (error) {
    if (!(error instanceof Incomplete)) throw error;
    show(element("answer"), { ok: false, output: error.message });
  }
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (!(target instanceof Element)) return;
  const action = target.closest("[data-do]")?.getAttribute("data-do");
  const entry = target.closest("[data-why]")?.getAttribute("data-why");
  const row = target.closest("#characters .row");
  const isRepeated = event.detail > 1 && (action || target.closest("#correct button"));
  if (action || row || isRepeated) event.preventDefault();
  if (isRepeated) return;
  if (action) {
    perform(action);
  } else if (entry) {
    openPanel(`/why/${entry}`);
  } else if (row instanceof HTMLElement && target.closest("[data-chart]")) {
    openPanel(`/charts?name=${encodeURIComponent(nameOf(row))}`);
  } else if (row instanceof HTMLElement) {
    const extend = event.shiftKey || event.ctrlKey || event.metaKey;
    choose(nameOf(row), { ticked: target.matches("[type=checkbox]"), extend });
  }
});

element("console").addEventListener("submit", (event) => {
  event.preventDefault();
  if (commandBox.value.startsWith("combat start")) {
    forgetChoice();
    commandBox.blur();
  }
  if (commandBox.value.trim()) sendFrom([commandBox], commandBox.value);
});

/** @param {KeyboardEvent} event */
function actionOfEnter(event) {
  if (event.altKey) return "heal";
  return event.shiftKey ? "crit" : "hit";
}

/**
 * Returns whether the key was used up.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} target
 */
function handleKey(event, target) {
  const { key } = event;
  if (key === "Enter" && target !== commandBox && !target.matches("button, a")) {
    if (!event.repeat) perform(actionOfEnter(event));
    return true;
  }
  const isTyping = target !== amount && target.matches("input:not([type=checkbox]), select, textarea");
  if (isTyping || event.altKey) return false;
  if (key === "ArrowDown" || key === "ArrowUp") {
    moveChoice(key === "ArrowDown" ? 1 : -1, event.shiftKey);
    return true;
  }
  if (key === "/") {
    commandBox.focus();
    return true;
  }
  const isTheFaceOfACheck = key === "c" && /^\d+$/.test(amount.value);
  const isADamageType = target === amount && amount.value !== "" && !isTheFaceOfACheck;
  if (isADamageType) return false;
  if (key in ACTIONS_BY_KEY) {
    if (!event.repeat) perform(ACTIONS_BY_KEY[key]);
    return true;
  }
  if (/^[\dd]$/.test(key)) amount.focus();
  return false;
}

document.addEventListener("keydown", (event) => {
  const { target } = event;
  if (!(target instanceof HTMLElement) || document.querySelector("dialog[open]")) return;
  if (event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape" && target.matches("input")) target.blur();
  else if (event.key === "Escape") forgetChoice();
  else if (handleKey(event, target)) event.preventDefault();
});

afterEach(follow("/board", paint));
paint();
