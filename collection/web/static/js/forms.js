// Sends every posted form, one at a time and in order, and acts on the answer.

import { recall, remember } from "./memory.js";
import { choose, complain, notify } from "./notice.js";

const PATIENCE = 30_000;
const sending = new WeakSet();
let queue = Promise.resolve();

// Over plain http a phone has no `crypto.randomUUID`.
export const newKey = () => crypto.getRandomValues(new BigUint64Array(2)).join("-");

// Never rejects: a failure comes back as a `problem`, in words. With a key, the server carries the
// request out once, however often it comes.
export async function post(url, body, { key, headers, ...options } = {}) {
  if (key) headers = { ...headers, "Idempotency-Key": key, "Data-Origin": document.body.dataset.origin };
  try {
    const response = await fetch(url, { method: "POST", body, headers, ...options });
    const text = await response.text();
    return response.status < 500 || text.startsWith("{") ? JSON.parse(text) : { problem: document.body.dataset.fault, lost: true };
  } catch {
    return { problem: document.body.dataset.offline, lost: true };
  }
}

export function postFields(url, fields, key) {
  const headers = { "Content-Type": "application/json" };
  return post(url, JSON.stringify(fields), { key, headers, signal: AbortSignal.timeout(PATIENCE) });
}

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

// A request whose answer was lost may have been carried out: sent again, it keeps its key.
async function postOnce(form, url, { file, ...fields }) {
  const request = JSON.stringify([url, fields, file?.name, file?.size]);
  const lost = recall("lost") ?? {};
  const key = "keyless" in form.dataset ? undefined : (lost[request]?.key ?? newKey());
  remember("lost", { ...lost, [request]: { key, tap: "repeat" in form.dataset } });
  const reply = await (file
    ? post(`${url}?${new URLSearchParams({ ...fields, name: file.name })}`, file, { key })
    : postFields(url, fields, key));
  if (reply.lost) remember("lost", { ...recall("lost"), [request]: { key, tap: "repeat" in form.dataset, unseen: true } });
  else forget((other) => other === request);
  return reply;
}

function forget(isSettled) {
  const lost = Object.entries(recall("lost") ?? {});
  remember("lost", Object.fromEntries(lost.filter(([request, state]) => !isSettled(request, state))));
}

// Once the page shows the true counts again, the next tap on a card means one more.
export const forgetLostTaps = () => forget((_, { tap, unseen }) => tap && unseen);

async function send(form, url, fields) {
  const reply = await postOnce(form, url, fields);
  const place = form.dataset.says && document.getElementById(form.dataset.says);
  if (reply.problem) {
    complain(reply.problem, reply.steps, place);
    return reply.lost || document.dispatchEvent(new Event("refused"));
  }
  if (reply.question) {
    const answer = await choose(reply);
    return answer === null ? undefined : send(form, url, { ...fields, ...(typeof answer === "object" ? answer : { answer }) });
  }
  if (reply.go) {
    remember("notice", reply);
    location.assign(reply.go);
    // The page lives on a moment, and a second tap must not send the form again.
    return new Promise((resolve) => setTimeout(resolve, 1500));
  }
  if (reply.address) history.replaceState(null, "", reply.address);
  form.closest("dialog")?.close();
  if ("clear" in form.dataset) form.reset();
  notify(reply, place);
  document.dispatchEvent(new CustomEvent("answered", { detail: { form, reply } }));
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  // Only where each tap is meant to count, as in the album, may a second follow the first.
  if (sending.has(form) && !("repeat" in form.dataset)) return;
  sending.add(form);
  const url = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const fields = fieldsOf(form, event.submitter);
  if (fields.file) form.elements.file.value = "";
  queue = queue.then(() => send(form, url, fields)).catch(reportError).finally(() => sending.delete(form));
});

document.addEventListener("change", ({ target }) => target.closest("form[data-auto]")?.requestSubmit());

// Enter on a switch would press the first button of its form.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("[type=radio], [type=checkbox]")) event.preventDefault();
});

forget((_, { tap }) => tap);
const carried = recall("notice");
remember("notice", null);
if (carried) notify(carried, document.querySelector("[data-takes-notices]"));
