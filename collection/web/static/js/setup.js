// The set-up page: who plays, where, and for how long. What is chosen outlives a visit to another page.

import "./forms.js";
import "./widgets.js";
import { recall, remember } from "./memory.js";
import { morphChildren } from "./morph.js";

const form = document.querySelector("#new-game");
const lineup = form.querySelector("#lineup");
const draftName = `players of ${form.elements.owner.value}`;
const field = (row, name) => row.querySelector(`[name="${name}[]"]`);
const nameFields = () => [...lineup.querySelectorAll("[type=text]")];
// A phone follows its player's name into the next game, so a newcomer is never given one of these.
const lastNames = nameFields().map((input) => input.value);
let latestRequest = 0;
let length = ""; // until one is tapped, the server chooses

function addRow(kind) {
  const row = document.getElementById(`new-${kind}`)?.content.firstElementChild.cloneNode(true);
  if (row) lineup.append(row);
  return row;
}

// A guest is given a name at once, so that a child who cannot type can still start.
function nameGuest(input) {
  const taken = [...lastNames, ...nameFields().map((other) => other !== input && other.value)];
  const word = input.value;
  for (let number = 2; taken.includes(input.value); number++) input.value = `${word} ${number}`;
}

function saveDraft() {
  const rows = [...lineup.children].map((row) => [row.dataset.kind, field(row, "players").value, field(row, "places").value]);
  remember(draftName, { rows, length, pace: form.elements.pace.value });
}

function restoreDraft(draft) {
  lineup.replaceChildren();
  for (const [kind, player, place] of draft.rows) {
    const row = addRow(kind);
    if (!row) continue; // that album has been deleted since
    field(row, "players").value = player;
    field(row, "places").value = place;
  }
  length = draft.length;
  form.elements.pace.value = draft.pace;
}

// Make the buttons agree with the fields.
function showRows() {
  const rows = [...lineup.children];
  for (const row of rows) {
    row.querySelector("[data-phone]")?.setAttribute("aria-pressed", field(row, "places").value === "phone");
    for (const button of row.querySelectorAll("[data-level]")) {
      button.setAttribute("aria-pressed", button.dataset.level === field(row, "players").value);
    }
  }
  for (const button of form.querySelectorAll("[data-join]")) {
    const { join } = button.dataset;
    button.hidden = Number(join) > 0 && rows.some((row) => row.dataset.kind === join);
    button.disabled = rows.length >= lineup.dataset.most;
  }
  form.querySelector("#start").disabled = rows.length < lineup.dataset.least;
}

// The minutes and the families depend on who plays.
async function showLengths() {
  const [request, players] = [++latestRequest, lineup.children.length];
  if (players < lineup.dataset.least) return;
  const people = lineup.querySelectorAll("[data-phone]").length;
  const { owner, pace } = form.elements;
  const query = new URLSearchParams({ players, people, owner: owner.value, pace: pace.value, ...(length && { length }) });
  const response = await fetch(`/play/lengths?${query}`).catch(() => null);
  const html = response?.headers.get("content-type").startsWith("text/html") && (await response.text());
  if (!html || request !== latestRequest) return;
  morphChildren(form.querySelector("#deal"), Object.assign(document.createElement("template"), { innerHTML: html }).content);
}

function update() {
  saveDraft();
  showRows();
  showLengths();
}

form.addEventListener("click", ({ target }) => {
  const [button, row] = [target.closest("button[type=button]"), target.closest("li")];
  if (!button) return;
  const { join, level } = button.dataset;
  if (join === "person") nameGuest(field(addRow(join), "players"));
  else if (join) addRow(join);
  else if (level) field(row, "players").value = level;
  else if ("phone" in button.dataset) field(row, "places").value = field(row, "places").value === "phone" ? "here" : "phone";
  else row.remove();
  update();
  if (!button.isConnected || button.hidden) form.querySelector("[data-join=person]").focus({ preventScroll: true });
});

document.addEventListener("change", ({ target }) => {
  if (target.name === "length") length = target.value;
  if (target.type === "radio") update();
});
// After a game, the page proposes its players, or the next robot to beat.
form.addEventListener("submit", () => remember(draftName, null));
lineup.addEventListener("input", saveDraft);
lineup.addEventListener("focusin", ({ target }) => target.select?.());

// Enter ends a name, and must not start the game.
lineup.addEventListener("keydown", (event) => {
  const fields = nameFields();
  if (event.key !== "Enter" || !fields.includes(event.target)) return;
  event.preventDefault();
  (fields[fields.indexOf(event.target) + 1] ?? form.querySelector("[data-join=person]")).focus();
});

// A link to a robot replaces the draft once, so that a reload keeps later changes.
const address = new URL(location.href);
if (address.searchParams.has("robot")) {
  address.searchParams.delete("robot");
  history.replaceState(null, "", address);
  saveDraft();
} else if (recall(draftName)) {
  restoreDraft(recall(draftName));
  update();
}
