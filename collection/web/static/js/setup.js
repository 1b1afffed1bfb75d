// Adding and removing players before a game, and dropping an unfinished one.

import "./forms.js";
import "./widgets.js";
import { morphChildren } from "./morph.js";

const lineup = document.querySelector("#lineup");
const deal = document.querySelector("#deal");
const names = () => [...lineup.querySelectorAll("input[required]")];
// A phone follows its player's name into the next game, so a newcomer is never given one of these.
const lastGames = names().map((input) => input.defaultValue);

function join(kind) {
  const row = document.querySelector(`#new-${kind}`).content.firstElementChild.cloneNode(true);
  const name = row.querySelector("input[required]");
  if (name) {
    // A name is given already, so that a child who cannot type can still start.
    const taken = [...lastGames, ...names().map((input) => input.value)];
    let number = 2;
    while (taken.includes(`${name.value} ${number}`)) number++;
    name.value += ` ${number}`;
  }
  lineup.append(row);
}

function keepWithinLimits() {
  const count = lineup.children.length;
  for (const button of document.querySelectorAll("[data-join]")) button.disabled = count >= lineup.dataset.most;
  for (const button of deal.querySelectorAll("button")) button.disabled = count < lineup.dataset.least;
}

// The hand, and the other ways to deal, depend on how many play.
async function showDeal() {
  const players = lineup.children.length;
  if (players < lineup.dataset.least) return;
  const query = new URLSearchParams({ players, owner: deal.closest("form").elements.owner.value });
  const response = await fetch(`/play/deal?${query}`).catch(() => null);
  const html = response?.headers.get("content-type").startsWith("text/html") && (await response.text());
  if (!html || players !== lineup.children.length) return;
  morphChildren(deal, Object.assign(document.createElement("template"), { innerHTML: html }).content);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-join], [data-leave]");
  if (!button) return;
  if (button.dataset.join) join(button.dataset.join);
  else button.closest("li").remove();
  keepWithinLimits();
  showDeal();
  if (!button.isConnected) document.querySelector("[data-join]").focus({ preventScroll: true });
});

lineup.addEventListener("focusin", ({ target }) => target.select?.());

// Enter ends a name, and must not start the game.
lineup.addEventListener("keydown", (event) => {
  const fields = names();
  if (event.key !== "Enter" || !fields.includes(event.target)) return;
  event.preventDefault();
  (fields[fields.indexOf(event.target) + 1] ?? document.querySelector("[data-join]:enabled"))?.focus();
});

document.addEventListener("answered", ({ detail: { reply } }) => {
  for (const link of document.querySelectorAll(`[data-game="${reply.gone}"]`)) link.remove();
  document.querySelector("#unfinished:not(:has(form))")?.remove();
});
