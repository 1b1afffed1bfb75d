// Sends every posted form, one at a time and in order, and acts on the answer.
//
// Each tap is one request, with a key of its own. If its answer is lost, the request is sent again
// with that key once the computer answers, and the server carries it out only once.

import { recall, remember } from "./memory.js";
import { backOnline, choose, complain, notify } from "./notice.js";

const PATIENCE = 30_000;
const RETRY = 1000;
const TOO_LARGE = 413;
const texts = document.body.dataset;
const sending = new WeakSet();
let queue = Promise.resolve();
let unanswered = null; // the request whose answer was lost
let reconnecting = false;

// Over plain http a phone has no `crypto.randomUUID`.
export const newKey = () => crypto.getRandomValues(new BigUint64Array(2)).join("-");

// Resolves to the server's response for this very script, or null if there is none.
export const ping = () => fetch(import.meta.url, { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(5 * RETRY) }).catch(() => null);

// Never rejects: a failure comes back as a `problem`, in words. `lost` says that the request may
// have been carried out all the same. The body may be a file.
export async function post(url, body, { key, headers, ...options } = {}) {
  if (key) headers = { ...headers, "Idempotency-Key": key, "Data-Origin": texts.origin };
  // Android's Chrome cannot send a file that lives on a drive, though it can read it.
  const bytes = body instanceof File ? await body.arrayBuffer().catch(() => null) : body;
  if (body && bytes === null) return { problem: texts.unreadable };
  let response, text;
  try {
    response = await fetch(url, { method: "POST", body: bytes, headers, ...options });
    text = await response.text();
  } catch {
    reconnect();
    return { problem: texts.offline, lost: true };
  }
  if (response.status === TOO_LARGE) return { problem: texts.tooLarge };
  return text.startsWith("{") ? JSON.parse(text) : { problem: texts.fault };
}

export function postFields(url, fields, key) {
  const headers = { "Content-Type": "application/json" };
  return post(url, JSON.stringify(fields), { key, headers, signal: AbortSignal.timeout(PATIENCE) });
}

// Waits until the computer answers, then takes the warning away and sends what was lost.
async function reconnect() {
  if (reconnecting) return;
  reconnecting = true;
  do await pause(RETRY);
  while (!(await ping()));
  reconnecting = false;
  backOnline();
  enqueue(resend);
}

const pause = (delay) => new Promise((resolve) => setTimeout(resolve, delay));
const enqueue = (job) => (queue = queue.then(job).catch(reportError));
const resend = () => unanswered && send(unanswered);

// A name that ends in [] gathers a list. Empty single fields are left out.
function fieldsOf(form, submitter) {
  const entries = [...new FormData(form)];
  if (submitter?.name) entries.push([submitter.name, submitter.value]);
  const fields = {};
  for (const [name, value] of entries) {
    if (name.endsWith("[]")) (fields[name.slice(0, -2)] ??= []).push(value);
    else if (value !== "") fields[name] = value;
  }
  return fields;
}

function newRequest(form, url, fields) {
  return { form, url, fields, key: "keyless" in form.dataset ? undefined : newKey() };
}

async function send(request) {
  const { form, url, key } = request;
  const { file, ...fields } = request.fields;
  const reply = await (file ? post(`${url}?${new URLSearchParams({ ...fields, name: file.name })}`, file, { key }) : postFields(url, fields, key));
  request.reply = reply;
  if (unanswered && !reply.lost) backOnline();
  unanswered = reply.lost && key ? request : null;
  const place = form.dataset.says && document.getElementById(form.dataset.says);
  if (reply.problem) {
    complain(reply.problem, reply.steps, place);
    return reply.lost || document.dispatchEvent(new Event("refused"));
  }
  if (reply.question) {
    const answer = await choose(reply);
    if (answer === null) return;
    return send(newRequest(form, url, { ...request.fields, ...(typeof answer === "object" ? answer : { answer }) }));
  }
  if (reply.go) {
    remember("notice", reply);
    location.assign(reply.go);
    // The page lives on a moment, and a second tap must not send the form again.
    return pause(1500);
  }
  if (reply.address) history.replaceState(null, "", reply.address);
  form.closest("dialog")?.close();
  if ("clear" in form.dataset) form.reset();
  notify(reply, place);
  document.dispatchEvent(new CustomEvent("answered", { detail: { form, reply } }));
}

// `earlier` is the request that was still unanswered when the user tapped.
async function sendTap(request, earlier) {
  await resend();
  if (unanswered) return; // or taps made in vain would all count, later
  const summary = ({ url, fields }) => JSON.stringify([url, fields, fields.file?.name]);
  const isSecondTry = earlier && summary(earlier) === summary(request) && !earlier.reply.undone;
  if (!isSecondTry) await send(request);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  // Only where each tap is meant to count, as in the album, may a second follow the first.
  if (sending.has(form) && !("repeat" in form.dataset)) return;
  sending.add(form);
  const url = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const [request, earlier] = [newRequest(form, url, fieldsOf(form, event.submitter)), unanswered];
  if (request.fields.file) form.elements.file.value = "";
  enqueue(() => sendTap(request, earlier).finally(() => sending.delete(form)));
});

document.addEventListener("change", ({ target }) => target.closest("form[data-auto]")?.requestSubmit());

// Enter on a switch would press the first button of its form.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("[type=radio], [type=checkbox]")) event.preventDefault();
});

const carried = recall("notice");
remember("notice", null);
if (carried) notify(carried, document.querySelector("[data-takes-notices]"));
