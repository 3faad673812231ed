// Shows the GM how far long work has got, and lets them stop it.
import { one } from "./dom.js";
import { ask, longestWait, noteASignOfWork } from "./server.js";

const LOOKS_EVERY_MILLISECONDS = 300;
const SHOWN_AFTER_MILLISECONDS = 1000;
const PATIENCE_SECONDS = 4;

/** @param {HTMLDialogElement} shown */
async function look(shown) {
  if (longestWait() < (shown.open ? LOOKS_EVERY_MILLISECONDS : SHOWN_AFTER_MILLISECONDS)) shown.close();
  else {
    const answer = await ask("/working", PATIENCE_SECONDS).catch(() => null);
    const share = answer?.ok ? JSON.parse(answer.text) : null;
    if (share !== null) {
      noteASignOfWork();
      one("progress", HTMLProgressElement, shown).value = share;
      if (!shown.open) shown.showModal();
    }
  }
  setTimeout(look, LOOKS_EVERY_MILLISECONDS, shown);
}

export function watchLongWork() {
  const shown = one("#working", HTMLDialogElement);
  const stop = () => ask("/working", PATIENCE_SECONDS, { body: new FormData() }).catch(() => null);
  one("button", HTMLButtonElement, shown).addEventListener("click", stop);
  shown.addEventListener("cancel", stop);
  look(shown);
}
