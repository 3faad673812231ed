// Shows what the server answered: beside the field that is wrong, or where answers go.
import { all, make } from "./dom.js";

/**
 * @param {Element} place
 * @param {import("./send.js").Reply} reply
 */
export function showAnswer(place, reply) {
  if (reply.html) place.innerHTML = reply.html;
  else if (reply.output) place.replaceChildren(make("pre", reply.ok ? "" : "refused", reply.output));
  else place.replaceChildren(make("p", "refused", reply.message ?? ""));
  place.scrollTop = 0;
  place.removeAttribute("data-entry");
}

/** @param {HTMLFormElement} form */
export function clearFaults(form) {
  for (const fault of all(".fault", HTMLElement, form)) fault.remove();
  for (const input of all("[aria-invalid]", HTMLElement, form)) {
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-errormessage");
  }
}

/**
 * Returns false if the form has no such field in view.
 * @param {HTMLFormElement} form
 * @param {import("./send.js").Reply} reply
 */
export function showBesideItsField(form, reply) {
  const field = all("[data-field]", HTMLElement, form).find((each) => each.dataset.field === reply.field);
  if (!field || !(field.offsetParent || field.closest("details"))) return false;
  const folded = field.closest("details");
  if (folded) folded.open = true;
  const fault = make("div", "fault");
  fault.id = "fault";
  fault.role = "alert";
  showAnswer(fault, reply);
  // The boxes of the blow's panel are too narrow to hold words.
  (field.closest(".line-of-blow, .actions") ?? field).after(fault);
  const input = field.querySelector("input:not([type=hidden]), select, textarea");
  if (input instanceof HTMLElement) {
    input.setAttribute("aria-invalid", "true");
    input.setAttribute("aria-errormessage", fault.id);
    input.focus();
  }
  if (input instanceof HTMLInputElement && input.type === "text") input.select();
  fault.scrollIntoView({ block: "nearest" });
  return true;
}
