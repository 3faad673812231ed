// The GM's screen: choosing targets, and turning buttons and keys into commands.
import { follow } from "./follow.js";
import { openAdding, openPanel } from "./panels.js";
import { afterEach, quote, send } from "./send.js";

const element = (id) => document.getElementById(id);
const rows = (selector = "") => [...document.querySelectorAll(`#characters .row${selector}`)];
const [amount, flags, line] = ["amount", "flags", "line"].map(element);
let chosen = [];
let turn;
let used = false; // the next tick then starts a new choice

function paint() {
  chosen = chosen.filter((name) => rows().some((row) => row.dataset.name === name));
  for (const row of rows()) {
    row.classList.toggle("chosen", row.querySelector("input").checked = chosen.includes(row.dataset.name));
  }
  document.body.dataset.combat = element("clock").dataset.combat;
  const up = rows(".up")[0];
  if (up && up.dataset.name !== turn) up.scrollIntoView({ block: "nearest" });
  turn = up?.dataset.name;
}

function move(step, extend) {
  const all = rows();
  const at = all.findIndex((row) => row.dataset.name === chosen.at(-1));
  const row = all.at(at < 0 ? Math.min(0, step) : (at + step) % all.length);
  if (!row) return;
  chosen = [...(extend ? chosen.filter((name) => name !== row.dataset.name) : []), row.dataset.name];
  paint();
  row.scrollIntoView({ block: "nearest" });
}

function need(value, message) {
  if (!value) throw new RangeError(message);
  return value;
}

const some = () => (chosen.length ? `-- ${quote(chosen.join(","))}` : "");
const targets = () => need(some(), "Choose a target first: click a row, or use the arrow keys.");
const typed = () => quote(need(amount.value.trim(), "Type a number or dice first."));
const attacker = () => (rows(".up")[0] && !flags.value.includes("--by") ? `--by ${quote(rows(".up")[0].dataset.name)}` : "");
const nameOf = (row) => row && `-- ${quote(row.dataset.name)}`;

// Words after the amount, or before any flag in the second box, are damage types: "7 fire".
function blow() {
  const [, roll, after] = amount.value.trim().match(/^((?:[\d\s+–%-]|d(?![a-z]))*)(.*)$/i);
  const [, before, rest] = flags.value.trim().match(/^(.*?)((?:^|\s)-.*)?$/);
  const types = [after, before].filter(Boolean).map((kind) => `--type ${quote(kind)}`).join(" ");
  const by = rest?.includes("--sneak") ? attacker() : "";
  return `${by} ${types} ${rest ?? ""} ${targets()} ${quote(need(roll.trim(), "Type a number or dice first."))}`;
}

function healing() {
  const source = element("source").value;
  if (source === "vp" || source === "dice") return `${source === "vp" ? "--vp-only" : ""} ${targets()} ${typed()}`;
  // Dice say for themselves what they are.
  return /d/i.test(amount.value) ? `${targets()} ${typed()}` : `${targets()} ${source} ${amount.value.trim() && typed()}`;
}

function owing() {
  const all = rows("[data-owes]");
  return need(nameOf(all.find((row) => chosen.includes(row.dataset.name)) ?? rows(".up[data-owes]")[0] ?? all[0]), "Nobody owes a check.");
}

// Those that take what is typed in the amount box.
const measured = {
  hit: () => `hit ${blow()}`,
  crit: () => `crit -x ${element("multiplier")?.value ?? 2} ${blow()}`,
  heal: () => `heal ${flags.value} ${healing()}`,
  check: () => `check ${amount.value.trim() && `--roll ${typed()}`} ${owing()}`,
  downtime: () => `downtime ${amount.value.trim() ? `--days ${typed()}` : "--until-healed"} ${flags.value} ${some()}`,
};
const plain = {
  act: () => `act ${some() || nameOf(rows(".up")[0]) || targets()}`,
  next: () => "next",
  end: () => "combat end",
  rest: () => `rest ${some()}`,
  sleep: () => `sleep ${some()}`,
  wind: () => `second-wind ${some()}`,
  undo: () => "undo",
  redo: () => "redo",
};
// After these the selection is stale, and would narrow the next rest or action to whoever was last hit.
const forgetting = ["next", "end"];

// The boxes are emptied at once, so that a second press has nothing to send, and given back on a refusal.
async function sendFrom(boxes, command) {
  const values = boxes.map((box) => box.value);
  for (const box of boxes) box.value = "";
  const answer = await send({ line: command });
  if (!answer.ok && boxes.every((box) => !box.value)) boxes.forEach((box, at) => { box.value = values[at]; });
}

// Who fights, and what the players rolled, is for the GM to look over before it is recorded.
function proposeCombat() {
  const party = rows("[data-role=party]").map((row) => row.dataset.name);
  const foes = chosen.filter((name) => !party.includes(name));
  const word = (name) => (/^[\p{L}\d ]+$/u.test(name) ? name.replaceAll(" ", "") : quote(name));
  line.value = ["combat start", ...party.map(word), ...(foes.length ? foes.map(word) : ["npcs"])].join(" ");
  line.focus();
  say("Enter rolls initiative for these. For a player's own roll add =15 to the name; for an ambush, --surprised party.");
}

function say(text, refused = false) {
  element("answer").textContent = text;
  element("answer").classList.toggle("refused", refused);
}

function perform(action) {
  if (action === "add") return openAdding();
  if (action === "start") return proposeCombat();
  if (action === "fight") return openPanel("/fight");
  try {
    sendFrom(action in measured ? [amount, flags] : [], (measured[action] ?? plain[action])());
    if (forgetting.includes(action)) chosen = [];
    if (element("multiplier")) element("multiplier").value = 2;
    used = true;
    paint();
    document.activeElement.blur();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    say(error.message, true);
  }
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const [button, entry, row] = ["[data-do]", "[data-why]", "#characters .row"].map((selector) => target.closest(selector));
  if (button || row) event.preventDefault();
  if (event.detail > 1 && (button || target.closest("#correct button"))) return event.preventDefault();
  if (button) perform(button.dataset.do);
  else if (entry) openPanel(`/why/${entry.dataset.why}`);
  else if (target.closest("[data-chart]")) openPanel(`/charts?name=${encodeURIComponent(row.dataset.name)}`);
  else if (row) {
    const { name } = row.dataset;
    const several = event.shiftKey || event.ctrlKey || event.metaKey || target.type === "checkbox";
    if (used && target.type === "checkbox" && !chosen.includes(name)) chosen = [];
    used = false;
    const others = chosen.filter((each) => each !== name);
    chosen = [...(several ? others : []), ...(chosen.includes(name) && (several || !others.length) ? [] : [name])];
    // The browser puts a checkbox back after a prevented click, so paint after that.
    setTimeout(paint);
  }
});

element("console").addEventListener("submit", (event) => {
  event.preventDefault();
  if (line.value.startsWith("combat start")) {
    chosen = [];
    line.blur();
  }
  if (line.value.trim()) sendFrom([line], line.value);
});

const keys = { n: "next", s: "start", E: "end", a: "act", c: "check", u: "undo", r: "redo" };

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (document.querySelector("dialog[open]") || event.ctrlKey || event.metaKey) return;
  if (key === "Escape") return target.matches("input") ? target.blur() : ((chosen = []), paint());
  const free = target === amount || !target.matches("input:not([type=checkbox]), select, textarea");
  const pressing = target.matches("button, a");
  if (key === "Enter" && !pressing && target !== line) {
    if (!event.repeat) perform(event.altKey ? "heal" : event.shiftKey ? "crit" : "hit");
  } else if (!free || event.altKey) return;
  else if (key === "ArrowDown" || key === "ArrowUp") move(key === "ArrowDown" ? 1 : -1, event.shiftKey);
  else if (key === "/") line.focus();
  // After an amount, letters are its damage type, except for the face of a check.
  else if (target === amount && amount.value && !(key === "c" && /^\d+$/.test(amount.value))) return;
  else if (key in keys) { if (!event.repeat) perform(keys[key]); }
  else return /^[\dd]$/.test(key) ? amount.focus() : undefined;
  event.preventDefault();
});

afterEach(follow("/board", paint));
paint();
