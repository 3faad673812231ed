// Sends commands, one after another and in the order given, and shows their answers.
import { element, find } from "./dom.js";
import { seen } from "./follow.js";

/** @typedef {{text: string, line: string, complete: boolean}} WayForward */
/** @typedef {{ok: boolean, output: string, entry?: number | null, buttons?: WayForward[]}} Reply */

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let afterwards = async () => {};

/** @param {string} word */
export function quote(word) {
  return `"${word.replace(/[\\"]/g, "\\$&")}"`;
}

/** @param {() => Promise<void>} action */
export function afterEach(action) {
  afterwards = action;
}

/**
 * @param {HTMLElement} place
 * @param {Reply} reply
 */
export function show(place, reply) {
  place.textContent = reply.output;
  place.classList.toggle("refused", !reply.ok);
  // A dialog covers the command box, in which a way forward may have to be completed.
  if (place === element("answer") && reply.buttons?.length) {
    const ways = document.createElement("div");
    ways.className = "ways";
    ways.append(...reply.buttons.map(buttonFor));
    place.append(ways);
  }
}

/** @param {WayForward} way */
function buttonFor(way) {
  const button = document.createElement("button");
  button.type = "button";
  button.textContent = way.complete ? way.text : `${way.text}…`;
  button.title = way.line;
  button.addEventListener("click", () => {
    if (way.complete) {
      button.disabled = true;
      send({ line: way.line });
    } else {
      offerToComplete(way.line);
    }
  });
  return button;
}

/** @param {string} line */
function offerToComplete(line) {
  const box = find("#line", HTMLInputElement);
  box.value = line;
  box.focus();
  const blank = [...line.matchAll(/\b[A-Z][A-Z_]*\b/g)].at(-1);
  if (blank) box.setSelectionRange(blank.index, blank.index + blank[0].length);
}

/**
 * @param {string} url
 * @param {Record<string, string>} fields
 * @returns {Promise<Reply>}
 */
async function post(url, fields) {
  const token = crypto.getRandomValues(new Uint32Array(4)).join("-");
  try {
    const body = new URLSearchParams({ seen: seen(), token, ...fields });
    const response = await fetch(url, { method: "POST", body });
    if (response.headers.get("Content-Type")?.includes("json")) return await response.json();
    return { ok: false, output: await response.text() };
  } catch {
    return { ok: false, output: "No answer. Look at the timeline before you try again." };
  }
}

/**
 * @param {Record<string, string>} fields
 * @param {HTMLElement} [output]
 * @param {string} [url]
 */
export function send(fields, output = element("answer"), url = "/command") {
  const replied = queue.then(async () => {
    const reply = await post(url, fields);
    show(output, reply);
    if (reply.entry) show(element("answer"), reply);
    await afterwards();
    return reply;
  });
  queue = replied;
  return replied;
}
