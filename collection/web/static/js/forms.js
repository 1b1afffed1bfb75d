// Sends every posted form as JSON, one at a time and in order, and acts on the answer.

import { recall, remember } from "./memory.js";
import { choose, complain, notify } from "./notice.js";

const PATIENCE = 30_000;
const sending = new WeakSet();
let queue = Promise.resolve();

// Never rejects: a failure comes back as a `problem`, in words.
export async function post(url, body, options = {}) {
  let response;
  try {
    response = await fetch(url, { method: "POST", body, ...options });
  } catch {
    return { problem: document.body.dataset.offline };
  }
  return response.json().catch(() => ({ problem: document.body.dataset.fault }));
}

export function postFields(url, fields) {
  const headers = { "Content-Type": "application/json" };
  return post(url, JSON.stringify(fields), { headers, signal: AbortSignal.timeout(PATIENCE) });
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

async function send(form, url, fields) {
  const reply = await postFields(url, fields);
  if (reply.problem) return complain(reply.problem, reply.steps);
  if (reply.question) {
    const answer = await choose(reply);
    return answer === null ? undefined : send(form, url, { ...fields, answer });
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
  notify(reply);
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
  queue = queue.then(() => send(form, url, fields)).catch(reportError).finally(() => sending.delete(form));
});

document.addEventListener("change", ({ target }) => target.closest("form[data-auto]")?.requestSubmit());

const carried = recall("notice");
remember("notice", null);
if (carried) notify(carried);
