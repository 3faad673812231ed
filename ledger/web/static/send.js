// Sends writes one at a time. Each says what its sender was looking at, and a second try cannot count twice.
import { isConnected, refresh, seen } from "./follow.js";
import { ask } from "./server.js";

/**
 * @typedef {object} Reply
 * @property {boolean} ok
 * @property {string} [html]
 * @property {string} [message]
 * @property {string} [field]
 * @property {string} [code]
 * @property {number | null} [entry]
 * @property {number | null} [confirms] It waits to be confirmed, and holds while this is the newest entry.
 * @property {string} [output] From the command box.
 */

const PATIENCE_SECONDS = 12;
const PATIENCE_FOR_A_FILE = 300;
const MOST_BYTES = 50_000_000;
const NO_ANSWER = "No answer came, so it may or may not be recorded. Sending it again cannot record it twice.";

/**
 * The write that got no answer.
 * @type {{what: string, token: string, entry: number, run: string} | null}
 */
let unanswered = null;
let queue = Promise.resolve();
let failures = 0;
// The page counts as having seen its own writes, as long as nobody else's came between them.
let ownLatest = { entry: 0, run: "" };

/** @param {FormData} fields */
function filesIn(fields) {
  return [...fields.values()].filter((value) => value instanceof File).filter((file) => file.size);
}

/**
 * @param {string} url
 * @param {FormData} fields
 * @returns {Promise<Reply>}
 */
export function send(url, fields) {
  const looking = seen();
  const failuresThen = failures;
  const sent = queue.then(() => {
    // What was pressed while the server was frozen must not all fire when it thaws.
    if (failures > failuresThen) return { ok: false, message: NO_ANSWER };
    const isOwnNewer = ownLatest.run === looking.run && ownLatest.entry > looking.entry;
    return sendNow(url, fields, isOwnNewer ? ownLatest : looking);
  });
  queue = sent.then(() => {});
  return sent;
}

/**
 * @param {string} url
 * @param {FormData} fields
 * @param {{entry: number, run: string}} looking
 * @returns {Promise<Reply>}
 */
async function sendNow(url, fields, looking) {
  const files = filesIn(fields);
  if (files.reduce((bytes, file) => bytes + file.size, 0) > MOST_BYTES) {
    return { ok: false, message: "That is past the limit of 50 MB.", field: fieldOfFiles(fields) };
  }
  if (!isConnected()) await refresh();
  if (!isConnected()) {
    failures++;
    return { ok: false, message: "The table cannot be reached, so this was not sent." };
  }
  const what = JSON.stringify([url, [...fields], files.map((file) => file.name)]);
  const isRetry = unanswered?.what === what;
  const attempt = isRetry && unanswered ? unanswered : { what, token: newToken(), ...looking };
  fields.set("token", attempt.token);
  fields.set("run", attempt.run);
  if (!fields.has("seen")) fields.set("seen", String(attempt.entry));
  if (isRetry) fields.set("retry", "yes");
  try {
    const answer = await ask(url, files.length ? PATIENCE_FOR_A_FILE : PATIENCE_SECONDS, { body: fields });
    /** @type {Reply} */
    const reply = answer.isJson ? JSON.parse(answer.text) : { ok: false, message: answer.text };
    unanswered = null;
    if (reply.entry === attempt.entry + 1) ownLatest = { entry: reply.entry, run: attempt.run };
    return reply;
  } catch {
    unanswered = attempt;
    failures++;
    return { ok: false, message: NO_ANSWER };
  }
}

/** @param {FormData} fields */
function fieldOfFiles(fields) {
  return [...fields].find(([, value]) => value instanceof File && value.size)?.[0];
}

/** `crypto.randomUUID` needs HTTPS. */
function newToken() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
