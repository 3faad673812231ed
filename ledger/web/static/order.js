// The GM's list of characters: choosing with the keys or with a drag, and keeping whoever's turn it is in view.
import { closeDialog } from "./dialog.js";
import { all, on, one } from "./dom.js";
import { goHome, noteAChange, typeOver } from "./entering.js";
import { refresh } from "./follow.js";
import { boxes, choose, panel, targets } from "./panel.js";

let lastTurn = "";

/**
 * @param {number} step
 * @param {boolean} asWell
 */
function move(step, asWell) {
  const every = boxes();
  const from = (step > 0 ? targets().at(-1) : targets()[0]) ?? every.find((box) => box.closest(".fighter.up"));
  const to = from ? every.at((every.indexOf(from) + step) % every.length) : every.at(step > 0 ? 0 : -1);
  choose((box) => box === to || (asWell && box.checked));
  to?.closest("li")?.scrollIntoView({ block: "nearest" });
  typeOver();
}

/**
 * With a mouse. A finger that does this scrolls the list.
 * @param {HTMLElement} first
 * @param {PointerEvent} down
 */
function sweep(first, down) {
  if (down.pointerType === "touch" || (down.target instanceof Element && down.target.closest("button, input"))) return;
  const ended = new AbortController();
  const rows = all("#order .fighter", HTMLElement);
  let hasSwept = false;
  /** @param {PointerEvent} event */
  const follow = (event) => {
    const last = event.target instanceof Element ? event.target.closest(".fighter") : null;
    if (!event.buttons || !(last instanceof HTMLElement) || (last === first && !hasSwept)) return;
    hasSwept = true;
    const [from, to] = [rows.indexOf(first), rows.indexOf(last)].sort((a, b) => a - b);
    const swept = rows.slice(from, to + 1);
    choose((box) => Boolean(box.dataset.side) && swept.some((row) => row.contains(box)));
  };
  const end = () => {
    if (hasSwept) goHome();
    // A click follows the letting go.
    setTimeout(() => ended.abort());
  };
  /** @param {MouseEvent} event */
  const ignoreThatClick = (event) => {
    // Enter makes a click too, with no detail, and may come before the timer.
    if (hasSwept && event.detail) event.preventDefault();
  };
  const { signal } = ended;
  document.addEventListener("pointermove", follow, { signal });
  document.addEventListener("pointerup", end, { signal });
  document.addEventListener("click", ignoreThatClick, { signal, capture: true });
}

/**
 * Offers someone's actions in place of those of whoever's turn it is. It is in the link, which the page follows.
 * @param {string} who
 */
function offerThoseOf(who) {
  history.replaceState(null, "", who ? `/?${new URLSearchParams({ doer: who })}` : "/");
  return refresh(true);
}

/** @param {HTMLElement} button An attack on a sheet. */
async function arm(button) {
  closeDialog();
  await offerThoseOf(button.dataset.doer ?? "");
  const action = all(".action input", HTMLInputElement).find((each) => each.value === button.dataset.arms);
  if (action) action.checked = true;
  noteAChange(panel());
  goHome();
}

function showTheTurn() {
  const up = document.querySelector("#order .fighter.up");
  if (up && up.id !== lastTurn) up.scrollIntoView({ block: "nearest" });
  const hasMovedOn = lastTurn && up?.id !== lastTurn;
  lastTurn = up?.id ?? "";
  if (hasMovedOn && location.search) offerThoseOf("");
}

export function listenToTheOrder() {
  on("keydown", "#blow [data-home], #order input", (_, event) => {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    move(event.key === "ArrowDown" ? 1 : -1, event.shiftKey);
  });
  on("pointerdown", "#order .fighter", sweep);
  on("change", "#doer", () => offerThoseOf(one("#doer", HTMLSelectElement).value));
  on("click", "[data-arms]", (link, event) => {
    event.preventDefault();
    arm(link);
  });
  // On a phone the panel grows over the list.
  new ResizeObserver(() => targets().at(-1)?.closest("li")?.scrollIntoView({ block: "nearest" })).observe(
    one("#room", HTMLElement),
  );
  document.addEventListener("news", showTheTurn);
  showTheTurn();
}
