// Choosing targets in the list of characters, and keeping whoever's turn it is in view.
import { update } from "./blow.js";
import { all, on, one } from "./dom.js";

let lastTurn = "";

function boxes() {
  return all("#order [name=targets]", HTMLInputElement);
}

/**
 * @param {HTMLInputElement} box
 * @param {boolean} asWell
 */
function choose(box, asWell) {
  for (const other of boxes()) other.checked = other === box || (asWell && other.checked);
  box.closest("li")?.scrollIntoView({ block: "nearest" });
  update();
}

/** What is typed next takes the place of whatever was there. */
function goToTheAmount() {
  const amount = one("#amount", HTMLInputElement);
  amount.focus();
  amount.select();
}

/**
 * @param {number} step
 * @param {boolean} asWell
 */
function move(step, asWell) {
  const every = boxes();
  const chosen = every.filter((box) => box.checked);
  const up = every.find((box) => box.closest(".up"));
  const from = (step > 0 ? chosen.at(-1) : chosen[0]) ?? up;
  const box = from ? every.at((every.indexOf(from) + step) % every.length) : every.at(step > 0 ? 0 : -1);
  if (box) choose(box, asWell);
  goToTheAmount();
}

function showTheTurn() {
  const up = document.querySelector("#order .up");
  if (up && up.id !== lastTurn) up.scrollIntoView({ block: "nearest" });
  lastTurn = up?.id ?? "";
}

export function listenToTheOrder() {
  // A row chooses one target, and its box or Shift one more.
  on("click", "#order li", (row, event) => {
    if (!(event.target instanceof Element) || event.target.closest("button, input")) return;
    event.preventDefault();
    choose(one("input", HTMLInputElement, row), event.shiftKey || event.ctrlKey || event.metaKey);
    goToTheAmount();
  });
  on("keydown", "#amount, #order input", (_, event) => {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    move(event.key === "ArrowDown" ? 1 : -1, event.shiftKey);
  });
  on("keydown", "#order input", (_, event) => {
    if (/^\d$/.test(event.key)) goToTheAmount();
  });
  // On a phone the panel grows over the list.
  new ResizeObserver(() => {
    boxes()
      .filter((box) => box.checked)
      .at(-1)
      ?.closest("li")
      ?.scrollIntoView({ block: "nearest" });
  }).observe(one("#room", HTMLElement));
  document.addEventListener("news", showTheTurn);
  showTheTurn();
}
