// The one dialog, which shows whatever the server sends for it.
import { showAnswer } from "./answers.js";
import { make, on, one, queryOf } from "./dom.js";
import { holdTheKeys, noteThePress, typeAhead } from "./entering.js";
import { ask } from "./server.js";

const PATIENCE_SECONDS = 30;
let opened = 0;

function dialog() {
  return one("#dialog", HTMLDialogElement);
}

export function closeDialog() {
  opened++;
  typeAhead(null);
  dialog().close();
}

/**
 * Shows what a press would do. The focus is on the way out, so that a second Enter confirms nothing.
 * @param {string} html
 * @param {string} url
 * @param {URLSearchParams} confirmed
 */
export function askFirst(html, url, confirmed) {
  const title = Object.assign(make("h2", "", "Are you sure?"), { id: "dialog-title" });
  const body = Object.assign(make("div", "said"), { innerHTML: html });
  const [confirm, cancel] = [make("button", "strong", "Confirm"), make("button", "", "Cancel")];
  Object.assign(confirm.dataset, { post: url, do: String(confirmed) });
  cancel.dataset.close = "";
  opened++;
  typeAhead(null);
  dialog().replaceChildren(make("div", "dialog-top", title), body, make("div", "actions foot", confirm, cancel));
  if (!dialog().open) dialog().showModal();
  cancel.focus();
}

/**
 * @param {string} url
 * @param {string} [focusOn] The name of a field.
 */
export async function openDialog(url, focusOn) {
  const turn = ++opened;
  noteThePress();
  holdTheKeys();
  const answer = await ask(url, PATIENCE_SECONDS).catch(() => ({ ok: false, text: "The table cannot be reached." }));
  if (turn !== opened) return;
  if (!answer.ok) {
    closeDialog();
    showAnswer(one("#said", HTMLElement), { ok: false, message: answer.text });
    return;
  }
  dialog().innerHTML = answer.text;
  if (!dialog().open) dialog().showModal();
  dialog().scrollTop = 0;
  const wanted = [
    `[name="${focusOn}"]`,
    "[data-asked]",
    "input[required][value='']",
    ".fields :is(input:not([type=hidden]), select, textarea)",
    "[data-close]",
  ];
  const first = wanted.map((selector) => dialog().querySelector(selector)).find(Boolean);
  if (first instanceof HTMLElement) first.focus();
  if (first instanceof HTMLInputElement && first.hasAttribute("data-asked")) first.select();
  typeAhead(first ?? null);
}

export function listenForDialogs() {
  on("click", "[data-open]", (button, event) => {
    if (!event.defaultPrevented) openDialog(button.dataset.open ?? "");
  });
  on("click", "[data-close]", closeDialog);
  on("click", "[data-asks]", (button) => {
    const form = button.closest("form");
    if (form) openDialog(`${button.dataset.asks}${button.dataset.asks?.includes("?") ? "&" : "?"}${queryOf(form)}`);
  });
  on("submit", "[data-opens]", (form) => {
    if (form instanceof HTMLFormElement) openDialog(`${form.dataset.opens}?${queryOf(form)}`);
  });
  // Another choice calls for other fields.
  on("change", "[data-redraws]", (select) => {
    const form = select.closest("form");
    if (!form) return;
    const query = queryOf(form);
    const name = select.getAttribute("name") ?? "";
    if (/(encounter|together)$/.test(name)) query.delete(name.replace(/(encounter|together)$/, "initiatives"));
    openDialog(`/form?${query}`, name);
  });
}
