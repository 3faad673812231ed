// The dialogs: an entry's explanation and its corrections, a replay, charts, and adding characters.
import { quote, send } from "./send.js";

const panel = document.getElementById("panel");
const body = document.getElementById("panel-body");
const adding = document.getElementById("adding");
let previewed = null;

export async function openPanel(url) {
  const response = await fetch(url);
  body[response.ok ? "innerHTML" : "textContent"] = await response.text();
  if (!panel.open) panel.showModal();
  body.querySelector("[autofocus]")?.focus({ preventScroll: true });
}

export const openAdding = () => adding.showModal();

async function correct(form, verb) {
  const { amount, target, command, reason } = Object.fromEntries(new FormData(form));
  const said = body.querySelector(".said");
  if (verb === "dispute" || verb === "resolve") {
    if ((await send({ line: `${verb} ${form.dataset.entry} -- ${quote(reason)}` }, said)).ok) panel.close();
    return;
  }
  const changes = verb === "void" ? [] : [amount && `--amount ${quote(amount)}`, target && `--target ${quote(target)}`, command && `-- ${command}`];
  const line = (flag) => [verb, form.dataset.entry, flag, `--reason ${quote(reason)}`, ...changes].filter(Boolean).join(" ");
  const filledIn = () => JSON.stringify([...new FormData(form)]);
  const asked = filledIn();
  const { ok } = await send({ line: line("--dry-run") }, said);
  const stale = !form.isConnected || filledIn() !== asked;
  if (stale) said.textContent = "The form was changed meanwhile. Press again for a new preview.";
  previewed = ok && !stale ? line("") : null;
  const confirm = document.getElementById("confirm");
  if (!confirm) return;
  confirm.hidden = !previewed;
  confirm.focus();
}

body.addEventListener("submit", (event) => {
  event.preventDefault();
  correct(event.target, event.submitter.value);
});

body.addEventListener("input", ({ target }) => {
  if (target.id === "slider") {
    body.querySelectorAll(".frame").forEach((frame, at) => { frame.hidden = at !== target.valueAsNumber; });
  } else {
    document.getElementById("confirm").hidden = true;
  }
});

body.addEventListener("click", async ({ target }) => {
  if (target.dataset.combat) openPanel(`/fight?combat=${target.dataset.combat}`);
  if (target.id === "confirm" && previewed) {
    const line = previewed;
    previewed = null;
    if ((await send({ line }, body.querySelector(".said"))).ok) panel.close();
  }
});

adding.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.method === "dialog") return;
  event.preventDefault();
  if (form.inert) return;
  form.inert = true;
  const said = adding.querySelector(".said");
  const { name, role, unliving, ...fields } = Object.fromEntries(new FormData(form));
  const flags = Object.entries(fields).filter(([, value]) => value).map(([flag, value]) => `--${flag} ${quote(value)}`);
  const line = () => ["add", ...flags, role && `--${role}`, unliving && "--unliving", "--", quote(name)].filter(Boolean).join(" ");
  const answer = await (form.id === "paste" ? send(fields, said, "/import") : send({ line: line() }, said));
  form.inert = false;
  if (answer.ok) form.reset();
  // The GM may have gone on to the other form while waiting.
  if (form.contains(document.activeElement) || !document.activeElement.matches("input, select, textarea")) form.elements[0].focus();
});
