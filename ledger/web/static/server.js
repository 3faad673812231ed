// Asking the server, with a limit on how long to wait.

// A seat's key is in its link, so that one phone can hold two seats.
const KEY = new URLSearchParams(location.search).get("key");
const FROM_A_PROXY = [502, 504];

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
  const signal = AbortSignal.timeout(seconds * 1000);
  const response = await fetch(url, { method: body ? "POST" : "GET", body, headers, signal });
  if (FROM_A_PROXY.includes(response.status)) throw new Error("The proxy has no answer from the table.");
  const isJson = response.headers.get("Content-Type") === "application/json";
  return { status: response.status, ok: response.ok, isJson, text: await response.text() };
}
