// Keeps a page in step with the campaign, and says so when it cannot.
import { one } from "./dom.js";
import { morph } from "./morph.js";
import { ask } from "./server.js";

const POLL_MILLISECONDS = 250;
const PATIENCE_SECONDS = 4;
// A page that was asked for by the GM may take long to draw, as a search does.
const PATIENCE_FOR_A_PAGE = 30;

let asked = 0;
let shown = 0;
let connected = true;

/** The newest entry that the page shows, and which run of the server drew it. */
export function seen() {
  const { entry = "0", run = "" } = document.getElementById("live")?.dataset ?? {};
  return { entry: Number(entry), run };
}

export function isConnected() {
  return connected;
}

/** @param {string} trouble Empty if there is none. */
function report(trouble) {
  const alarm = one("#offline", HTMLElement);
  connected = !trouble;
  if (alarm.textContent !== trouble) alarm.textContent = trouble;
}

/** @param {string} html */
function show(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const fresh = page.getElementById("live");
  if (!fresh) return location.reload();
  morph(one("#live", HTMLElement), fresh);
  document.title = page.title;
  document.dispatchEvent(new Event("news"));
}

/** @param {boolean} [evenIfUnchanged] */
export async function refresh(evenIfUnchanged = false) {
  const live = document.getElementById("live");
  if (!live) return;
  const turn = ++asked;
  try {
    const edition = evenIfUnchanged ? undefined : live.dataset.edition;
    const answer = await ask(location.href, evenIfUnchanged ? PATIENCE_FOR_A_PAGE : PATIENCE_SECONDS, { edition });
    report(answer.ok ? "" : answer.text);
    // Answers may overtake each other.
    if (answer.status !== 200 || turn < shown) return;
    shown = turn;
    show(answer.text);
  } catch {
    report("Not connected, so this may be out of date.");
  }
}

export async function follow() {
  await refresh();
  setTimeout(follow, POLL_MILLISECONDS);
}
