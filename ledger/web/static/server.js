// Asking the server, with a limit on how long to wait.

// A seat's key is in its link, so that one phone can hold two seats.
const KEY = new URLSearchParams(location.search).get("key");
const FROM_A_PROXY = [502, 504];

let lastSignOfWork = 0;
/** @type {Set<{began: number}>} */
const outstanding = new Set();

/** While the table says that it is at work, nobody gives up on it. */
export function noteASignOfWork() {
  lastSignOfWork = performance.now();
}

export function longestWait() {
  return Math.max(0, ...[...outstanding].map((each) => performance.now() - each.began));
}

/**
 * Throws if there is no answer in time, which leaves the result unknown.
 * @param {string} url
 * @param {number} seconds
 * @param {{body?: FormData, edition?: string}} [more]
 */
export async function ask(url, seconds, { body, edition } = {}) {
  const headers = new Headers({ "X-Part": "yes" });
  if (KEY) headers.set("Authorization", `Bearer ${KEY}`);
  if (edition) headers.set("X-Edition", edition);
  const waiting = { began: performance.now() };
  const patience = new AbortController();
  const timer = setInterval(() => {
    if (performance.now() > Math.max(waiting.began, lastSignOfWork) + seconds * 1000) patience.abort();
  }, 250);
  outstanding.add(waiting);
  try {
    const response = await fetch(url, { method: body ? "POST" : "GET", body, headers, signal: patience.signal });
    if (FROM_A_PROXY.includes(response.status)) throw new Error("The proxy has no answer from the table.");
    const isJson = response.headers.get("Content-Type") === "application/json";
    return { status: response.status, ok: response.ok, isJson, text: await response.text() };
  } finally {
    outstanding.delete(waiting);
    clearInterval(timer);
  }
}
