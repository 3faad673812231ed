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
const RETRY_FOR_MILLISECONDS = 10_000;
const RETRY_AFTER_MILLISECONDS = 700;
const MOST_BYTES = 50_000_000;
const NO_ANSWER = "No answer came, so it may or may not be recorded. Sending it again cannot record it twice.";

/**
 * The writes that got no answer, by what they sent.
 * @type {Map<string, {token: string, entry: number, run: string}>}
 */
const unanswered = new Map();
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
    if (failures > failuresThen) return { ok: false, message: "The one before got no answer, so this was not sent." };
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
  const attempt = unanswered.get(what) ?? { token: newToken(), ...looking };
  fields.set("token", attempt.token);
  if (!fields.has("seen")) fields.set("seen", String(attempt.entry));
  if (unanswered.has(what)) fields.set("retry", "yes");
  const reply = await untilAnswered(url, fields, files.length ? PATIENCE_FOR_A_FILE : PATIENCE_SECONDS);
  if (!reply) {
    unanswered.set(what, attempt);
    failures++;
    return { ok: false, message: NO_ANSWER };
  }
  // Once the GM has gone on, the same blow again is a new one.
  unanswered.clear();
  if (reply.entry === attempt.entry + 1) ownLatest = { entry: reply.entry, run: attempt.run };
  return reply;
}

/**
 * Tries again with the same token for a while, as a restart or a proxy may have lost the answer.
 * @param {string} url
 * @param {FormData} fields
 * @param {number} seconds
 * @returns {Promise<Reply | null>}
 */
async function untilAnswered(url, fields, seconds) {
  const began = performance.now();
  while (performance.now() - began < RETRY_FOR_MILLISECONDS) {
    const answer = await ask(url, seconds, { body: fields }).catch(() => null);
    if (answer) return answer.isJson ? JSON.parse(answer.text) : { ok: false, message: answer.text };
    fields.set("retry", "yes");
    await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER_MILLISECONDS));
  }
  return null;
}

/** @param {FormData} fields */
function fieldOfFiles(fields) {
  return [...fields].find(([, value]) => value instanceof File && value.size)?.[0];
}

/** `crypto.randomUUID` needs HTTPS. */
function newToken() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
