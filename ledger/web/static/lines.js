// The command that each button stands for, from the chosen targets and what is typed in the boxes.
import { chosenNames, nameOf, rows } from "./choice.js";
import { find } from "./dom.js";
import { quote } from "./send.js";

export const amount = find("#amount", HTMLInputElement);
export const flags = find("#flags", HTMLInputElement);

/** The GM has yet to choose or type something. */
export class Incomplete extends Error {}

/** @param {string[]} names */
function naming(names) {
  return names.length ? `-- ${quote(names.join(","))}` : "";
}

function anyTargets() {
  return naming(chosenNames());
}

function targets() {
  if (!anyTargets()) throw new Incomplete("Choose a target first: click a row, or use the arrow keys.");
  return anyTargets();
}

function typed(text = amount.value) {
  if (!text.trim()) throw new Incomplete("Type a number or dice first.");
  return quote(text.trim());
}

/** @param {string} flag */
function anyAmount(flag = "") {
  return amount.value.trim() ? `${flag} ${typed()}` : "";
}

/** @param {string} typedFlags */
function sneakAttacker(typedFlags) {
  const up = rows(".up").at(0);
  const isUnnamed = typedFlags.includes("--sneak") && !typedFlags.includes("--by");
  return up && isUnnamed ? `--by ${quote(nameOf(up))}` : "";
}

// The amount box is read as a line is: "12 9 fire" is a full attack, and "9 +3" is a magic weapon's blow.
function amountWords() {
  const joined = amount.value.replace(/(\d) +([+–-]) +/g, "$1$2").replace(/(\d)([a-ce-z]|d[a-z])/gi, "$1 $2");
  const [first = "", ...others] = joined.trim().split(/\s+/);
  return [typed(first), ...others.map(quote)].join(" ");
}

// Words before any flag in the second box are damage types too.
function blow() {
  const [, kind = "", rest = ""] = flags.value.trim().match(/^(.*?)((?:^|\s)-.*)?$/) ?? [];
  const type = kind ? `--type ${quote(kind)}` : "";
  return `${sneakAttacker(rest)} ${type} ${rest} ${targets()} ${amountWords()}`;
}

function healing() {
  const source = find("#source", HTMLSelectElement).value;
  if (source === "vp") return `--vp-only ${targets()} ${typed()}`;
  const isDice = source === "dice" || /d/i.test(amount.value);
  if (isDice) return `${targets()} ${typed()}`;
  return `${targets()} ${source} ${anyAmount()}`;
}

function whoeverOwes() {
  const owing = rows("[data-owes]");
  const chosen = owing.find((row) => chosenNames().includes(nameOf(row)));
  const row = chosen ?? rows(".up[data-owes]").at(0) ?? owing.at(0);
  if (!row) throw new Incomplete("Nobody owes a check.");
  return naming([nameOf(row)]);
}

function whoeverActs() {
  return anyTargets() || naming(rows(".up").map(nameOf)) || targets();
}

/** Not every rule set has one. */
export function multiplierBox() {
  const box = document.getElementById("multiplier");
  return box instanceof HTMLSelectElement ? box : null;
}

/** @type {Record<string, () => string>} */
export const linesWithAnAmount = {
  hit: () => `hit ${blow()}`,
  crit: () => `crit -x ${multiplierBox()?.value ?? 2} ${blow()}`,
  heal: () => `heal ${flags.value} ${healing()}`,
  check: () => `check ${anyAmount("--roll")} ${whoeverOwes()}`,
  downtime: () => `downtime ${anyAmount("--days") || "--until-healed"} ${flags.value} ${anyTargets()}`,
};

/** @type {Record<string, () => string>} */
export const plainLines = {
  act: () => `act ${whoeverActs()}`,
  next: () => "next",
  end: () => "combat end",
  rest: () => `rest ${anyTargets()}`,
  sleep: () => `sleep ${anyTargets()}`,
  wind: () => `second-wind ${anyTargets()}`,
  undo: () => "undo",
  redo: () => "redo",
};

/** @param {string} name */
function asOneWord(name) {
  return /^[\p{L}\d ]+$/u.test(name) ? name.replaceAll(" ", "") : quote(name);
}

export function combatLine() {
  const party = rows("[data-role=party]").map(nameOf);
  const foes = chosenNames().filter((name) => !party.includes(name));
  return ["combat start", ...party.map(asOneWord), ...(foes.length ? foes.map(asOneWord) : ["npcs"])].join(" ");
}
