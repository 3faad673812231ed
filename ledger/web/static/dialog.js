// The one dialog, which shows whatever the server sends for it.
import { showAnswer } from "./answers.js";
import { on, one, queryOf } from "./dom.js";
import { ask } from "./server.js";

const PATIENCE_SECONDS = 30;
let opened = 0;

function dialog() {
  return one("#dialog", HTMLDialogElement);
}

export function closeDialog() {
  opened++;
  dialog().close();
}

/**
 * @param {string} url
 * @param {string} [focusOn] The name of a field.
 */
export async function openDialog(url, focusOn) {
  const turn = ++opened;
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
}

export function listenForDialogs() {
  on("click", "[data-open]", (button, event) => {
    if (!event.defaultPrevented) openDialog(button.dataset.open ?? "");
  });
  on("click", "[data-close]", closeDialog);
  on("click", "[data-asks]", (button) => {
    const form = button.closest("form");
    if (form) openDialog(`${button.dataset.asks}?${queryOf(form)}`);
  });
  // Another choice calls for other fields.
  on("change", "[data-redraws]", (select) => {
    const form = select.closest("form");
    if (!form) return;
    const query = queryOf(form);
    const name = select.getAttribute("name") ?? "";
    if (name.endsWith("encounter")) query.delete(name.replace("encounter", "initiatives"));
    openDialog(`/form?${query}`, name);
  });
}
