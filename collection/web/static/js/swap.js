// The swap pages: a proposal that follows each tick, and a group's plan that follows who is there.

import "./page.js";
import { postFields } from "./forms.js";
import { morphChildren } from "./morph.js";
import { complain, notify } from "./notice.js";

const find = (selector) => document.querySelector(selector);
const ticked = (name) => [...document.querySelectorAll(`[name="${name}[]"]:checked`)].map(({ value }) => value);
let latest = 0;
let listsChanged = false;

// Returns null if a later request has made the answer useless.
async function ask(url, fields) {
  const turn = ++latest;
  const reply = await postFields(url, fields);
  if (turn !== latest) return null;
  if (reply.problem) complain(reply.problem, reply.steps);
  return reply;
}

async function follow() {
  const place = find("#proposal");
  const { owner, partner, stamp } = find("#terms").elements;
  const fields = { owner: owner.value, partner: partner.value || null };
  if (!listsChanged) Object.assign(fields, { stamp: stamp.value, give: ticked("give"), get: ticked("get") });
  for (const { name, dataset } of document.querySelectorAll("#reading fieldset")) {
    if ("given" in dataset || ticked(name).length) fields[name] = ticked(name);
  }
  const reply = await ask("/swap/follow", fields);
  if (!reply?.proposal) return;
  listsChanged = false;
  const fresh = Object.assign(document.createElement("div"), { innerHTML: reply.proposal });
  morphChildren(place, fresh);
  for (const box of place.querySelectorAll("[type=checkbox]")) box.checked = box.defaultChecked;
  if (reply.lines.length) notify({ lines: reply.lines, trouble: true, lasting: true });
}

function dropPlan() {
  latest++;
  find("#result").replaceChildren();
}

document.addEventListener("change", ({ target }) => {
  if (target.type !== "checkbox") return;
  if (target.closest("#members")) return dropPlan();
  if (target.closest("#reading")) {
    listsChanged = true;
    // A card is not both spare and missing.
    for (const twin of document.querySelectorAll(`#reading [value="${target.value}"]`)) {
      if (twin !== target && target.checked) twin.checked = false;
    }
  }
  if (target.closest("#result")) follow();
});

document.addEventListener("submit", async (event) => {
  if (event.target.id !== "members") return;
  event.preventDefault();
  dropPlan();
  const { submitter: button, target: form } = event;
  notify({ lines: [button.dataset.waiting], lasting: true });
  button.disabled = true;
  const reply = await ask("/swap/group", { members: ticked("members"), singles: form.elements.singles.checked });
  button.disabled = false;
  if (reply?.problem) return;
  notify(reply ?? {});
  if (reply) document.dispatchEvent(new CustomEvent("answered", { detail: { form, reply } }));
});

document.addEventListener("answered", ({ detail: { reply } }) => {
  if ("result" in reply) listsChanged = false;
  if (reply.result === "") scrollTo(0, 0); // where a promise now waits
  if (reply.download) Object.assign(document.createElement("a"), { href: reply.download, download: "" }).click();
});

// The cards may have changed since. A plan is not replaced, or a second tap would record another.
document.addEventListener("refused", () => {
  if (find("#terms")) follow();
  if (find("#plan")) dropPlan();
});
