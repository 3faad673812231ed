// What is being entered. Every control that writes goes through here, so that one gesture is one entry.
// It owns the focus, ignores a repeated press, and hands over what was shown while typing goes on.
import { all } from "./dom.js";

const REPEAT_MILLISECONDS = 500;
const REPEAT_PIXELS = 30;
const TYPED_INTO = "input:not([type=checkbox], [type=radio], [type=button]), textarea, select";

/** @type {MouseEvent | null} */
let pressing = null;
/** @type {MouseEvent | null} The last press that did something. */
let acted = null;
/** @type {string | null} What is typed while a dialog is on its way. */
let typedAhead = null;
/** @type {WeakMap<HTMLFormElement, number>} How often each form has been changed. */
const changes = new WeakMap();

/** What one gesture sends. */
export class Entry {
  /** @param {HTMLElement} control A form, or a button with its fields in `data-do`. */
  constructor(control) {
    this.control = control;
    this.form = control instanceof HTMLFormElement ? control : null;
    this.url = control.closest("[data-post]")?.getAttribute("data-post") ?? "";
    this.fields = new FormData(this.form ?? undefined);
    for (const [name, value] of new URLSearchParams(control.dataset.do)) this.fields.append(name, value);
    this.shown = [...this.fields];
    // Such a form is emptied at once, so that the next entry can be typed while this one is on its way.
    this.isTaken = control.hasAttribute("data-clears");
    if (this.form && this.isTaken) clear(this.form);
    this.changesThen = this.form && changes.get(this.form);
  }

  /**
   * Null if it is a repeat of what is still on its way.
   * @param {HTMLElement} control
   */
  static from(control) {
    noteThePress();
    const isBlank = control instanceof HTMLFormElement && !changes.get(control);
    const isRepeat = control.hasAttribute("aria-busy") && (isBlank || !control.hasAttribute("data-clears"));
    return isRepeat ? null : new Entry(control);
  }

  /** Whether something else has been entered in its form since. */
  get isOvertaken() {
    return Boolean(this.form) && this.changesThen !== (this.form && changes.get(this.form));
  }

  /** Shows it in its form again, as it was sent. */
  putBack() {
    if (!(this.form && this.isTaken)) return;
    for (const field of this.form.elements) {
      if (!(field instanceof HTMLInputElement || field instanceof HTMLSelectElement)) continue;
      const values = this.shown.filter(([name]) => name === field.name).map(([, value]) => String(value));
      if (field instanceof HTMLInputElement && ["checkbox", "radio"].includes(field.type)) {
        field.checked = values.includes(field.value);
      } else if (field.type !== "hidden" && values.length) field.value = values[0];
    }
    noteAChange(this.form, "put back");
  }
}

/**
 * For a change that a script makes, as the browser tells of one that the user makes.
 * @param {HTMLFormElement} form
 * @param {string} [how]
 */
export function noteAChange(form, how = "") {
  changes.set(form, (changes.get(form) ?? 0) + 1);
  form.dispatchEvent(new CustomEvent("changed", { detail: how }));
}

/** @param {HTMLFormElement} form */
export function clear(form) {
  form.reset();
  changes.delete(form);
  form.dispatchEvent(new CustomEvent("changed", { detail: "cleared" }));
}

/** The press that is being handled does something, so a second one in the same place is part of it. */
export function noteThePress() {
  acted = pressing ?? acted;
}

/** @param {MouseEvent} event */
function ignoreARepeat(event) {
  if (!event.detail) return;
  // A mouse says when it is a double click, and a finger does not always.
  const mayRepeat = event.detail > 1 || matchMedia("(pointer: coarse)").matches;
  const isSoon = acted && event.timeStamp - acted.timeStamp < REPEAT_MILLISECONDS;
  const isNear = acted && Math.hypot(event.clientX - acted.clientX, event.clientY - acted.clientY) < REPEAT_PIXELS;
  if (mayRepeat && isSoon && isNear) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  pressing = event;
  setTimeout(() => {
    pressing = null;
  });
}

/** The box in view into which numbers are typed. */
function home() {
  const within = document.querySelector("dialog[open]") ?? document;
  return all("[data-home]", HTMLInputElement, within).find((box) => box.offsetParent);
}

/** A finger would only get a keyboard over the page. */
export function goHome() {
  if (!matchMedia("(pointer: coarse)").matches) home()?.focus({ preventScroll: true });
}

/** After a new target, what is typed takes the place of whatever was there. */
export function typeOver() {
  goHome();
  if (home() === document.activeElement) home()?.select();
}

export function recoverTheFocus() {
  if (document.activeElement === document.body) goHome();
}

/** Keeps what is typed from now on, until `typeAhead`. */
export function holdTheKeys() {
  typedAhead = "";
}

/** @param {Element | null} field */
export function typeAhead(field) {
  if (typedAhead && field instanceof HTMLInputElement && field.matches(TYPED_INTO)) {
    field.value = typedAhead;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  typedAhead = null;
}

/** @param {KeyboardEvent} event */
function steerTheKey(event) {
  const isPlain = event.key.length === 1 && !(event.ctrlKey || event.altKey || event.metaKey);
  if (event.key === "Enter" && (event.repeat || typedAhead !== null)) event.preventDefault();
  else if (isPlain && typedAhead !== null) {
    typedAhead += event.key;
    event.preventDefault();
  } else if (isPlain && /\d/.test(event.key) && !isTyping(event)) home()?.focus();
}

/** @param {Event} event */
export function isTyping(event) {
  return event.target instanceof Element && event.target.matches(TYPED_INTO);
}

export function listenToWhatIsEntered() {
  document.addEventListener("click", ignoreARepeat, true);
  document.addEventListener("keydown", steerTheKey, true);
  document.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLElement && "form" in target && target.form instanceof HTMLFormElement)) return;
    noteAChange(target.form, target.getAttribute("name") ?? "");
  });
  document.addEventListener("news", recoverTheFocus);
  document.addEventListener("close", () => setTimeout(recoverTheFocus), true);
  recoverTheFocus();
}
