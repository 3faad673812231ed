// Keeps a page in step with the campaign. Only the parts that the server sends are replaced, so typing is safe.
import { element } from "./dom.js";

const POLL_MILLISECONDS = 400;

/** The newest entry that the page shows. */
export function seen() {
  return element("clock").dataset.entry ?? "";
}

/** @param {string} html */
function replaceParts(html) {
  for (const part of [...new DOMParser().parseFromString(html, "text/html").body.children]) {
    const old = element(part.id);
    const scrolled = old.scrollTop;
    old.replaceWith(part);
    part.scrollTop = scrolled;
  }
}

/**
 * Returns a function that looks for news at once.
 * @param {string} url
 * @param {() => void} [afterwards]
 */
export function follow(url, afterwards = () => {}) {
  const offline = element("offline");

  async function refresh() {
    try {
      const since = seen();
      const response = await fetch(`${url}?since=${since}&edition=${element("clock").dataset.edition}`);
      const text = await response.text();
      offline.hidden = response.ok;
      if (!response.ok) offline.textContent = text;
      const overtaken = since !== seen();
      if (response.status !== 200 || overtaken) return;
      replaceParts(text);
      afterwards();
    } catch {
      offline.hidden = false;
      offline.textContent = "Not connected: this may be out of date";
    }
  }

  async function poll() {
    await refresh();
    setTimeout(poll, POLL_MILLISECONDS);
  }

  poll();
  return refresh;
}
