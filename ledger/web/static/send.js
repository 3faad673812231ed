// Sends commands, one after another and in the order given.
import { seen } from "./follow.js";

export const quote = (word) => `"${word.replace(/[\\"]/g, "\\$&")}"`;

let queue = Promise.resolve();
let afterwards = async () => {};
export const afterEach = (action) => { afterwards = action; };

async function post(url, fields, output) {
  let answer;
  try {
    const token = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const response = await fetch(url, { method: "POST", body: new URLSearchParams({ seen: seen(), token, ...fields }) });
    const isJson = response.headers.get("Content-Type").includes("json");
    answer = isJson ? await response.json() : { ok: false, output: await response.text() };
  } catch {
    answer = { ok: false, output: "No answer. Look at the timeline before you try again." };
  }
  for (const place of [output, answer.entry && document.getElementById("answer")].filter(Boolean)) {
    place.textContent = answer.output;
    place.classList.toggle("refused", !answer.ok);
  }
  await afterwards();
  return answer;
}

export function send(fields, output = document.getElementById("answer"), url = "/command") {
  queue = queue.then(() => post(url, fields, output));
  return queue;
}
