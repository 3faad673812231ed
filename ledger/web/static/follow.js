// Keeps a page in step with the campaign. Only the parts that the server sends are replaced, so typing is safe.

export const seen = () => document.getElementById("clock").dataset.entry;

export function follow(url, afterwards = () => {}) {
  const offline = document.getElementById("offline");

  async function refresh() {
    try {
      const since = seen();
      const response = await fetch(`${url}?since=${since}&edition=${document.getElementById("clock").dataset.edition}`);
      const text = await response.text();
      offline.hidden = response.ok;
      if (!response.ok) offline.textContent = text;
      if (response.status !== 200 || since !== seen()) return;
      for (const part of [...new DOMParser().parseFromString(text, "text/html").body.children]) {
        const old = document.getElementById(part.id);
        const scrolled = old.scrollTop;
        old.replaceWith(part);
        part.scrollTop = scrolled;
      }
      afterwards();
    } catch {
      offline.hidden = false;
      offline.textContent = "Not connected: this may be out of date";
    }
  }

  const poll = () => refresh().then(() => setTimeout(poll, 400));
  poll();
  return refresh;
}
