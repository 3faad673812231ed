// A player's seat.
import { listenForDialogs } from "./dialog.js";
import { on, one } from "./dom.js";
import { follow, seen } from "./follow.js";
import { listenForWrites } from "./forms.js";
import { listenToThePanel } from "./panel.js";
import { ask } from "./server.js";

const PATIENCE_SECONDS = 10;
const BUZZ = [200, 100, 200];

let historyAt = 0;
let wasMine = false;

/** It is asked for only while it is open, since most of the time nobody looks. */
async function showHistory() {
  const { entry } = seen();
  if (entry === historyAt || !one("#past", HTMLDetailsElement).open) return;
  historyAt = entry;
  const answer = await ask("/seat/history", PATIENCE_SECONDS).catch(() => null);
  if (!answer?.ok) historyAt = 0;
  else if (historyAt === entry) one("#own-history", HTMLElement).innerHTML = answer.text;
}

/** @param {HTMLElement} button */
async function showOlder(button) {
  const answer = await ask(`/seat/history?before=${button.dataset.older}`, PATIENCE_SECONDS).catch(() => null);
  if (answer?.ok && button.isConnected) button.outerHTML = answer.text;
}

function tellOfTheTurn() {
  const isMine = one("#top", HTMLElement).classList.contains("mine");
  // A browser lets a page buzz only once it has been touched.
  if (isMine && !wasMine && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ);
  wasMine = isMine;
}

function dropAStaleAnswer() {
  const said = one("#said", HTMLElement);
  const answeredAt = Number(said.dataset.entry || said.dataset.shownAt);
  if (said.firstChild && answeredAt < seen().entry) said.replaceChildren();
  said.dataset.shownAt = String(seen().entry);
}

listenForDialogs();
listenForWrites();
listenToThePanel();
on("click", "[data-older]", showOlder);
one("#past", HTMLElement).addEventListener("toggle", showHistory);
for (const listener of [showHistory, tellOfTheTurn, dropAStaleAnswer]) document.addEventListener("news", listener);
showHistory();
follow();
