// A player's seat.
import { listenForDialogs } from "./dialog.js";
import { on, one } from "./dom.js";
import { follow } from "./follow.js";
import { listenForWrites } from "./forms.js";
import { ask } from "./server.js";

const PATIENCE_SECONDS = 10;
const BUZZ = [200, 100, 200];

let stood = "";
let wasMine = false;

async function showHistory() {
  const stands = one("#past", HTMLElement).dataset.stands ?? "";
  if (stands === stood) return;
  stood = stands;
  const answer = await ask("/seat/history", PATIENCE_SECONDS).catch(() => null);
  if (!answer?.ok) stood = "";
  else if (stood === stands) one("#own-history", HTMLElement).innerHTML = answer.text;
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

listenForDialogs();
listenForWrites();
on("click", "[data-older]", showOlder);
document.addEventListener("news", showHistory);
document.addEventListener("news", tellOfTheTurn);
showHistory();
follow();
