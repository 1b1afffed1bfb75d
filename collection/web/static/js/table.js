// The game table. The server draws every screen; this shows it, and says what has changed.

import "./forms.js";
import "./widgets.js";
import { chime } from "./cheer.js";
import { morphChildren } from "./morph.js";
import { celebrate, faceUp, fly } from "./motion.js";
import { announce } from "./notice.js";
import { Stream } from "./stream.js";
import { onVoice, say } from "./voice.js";

const MOVE_SHOWS_WITHIN = 1500;
// Time to see the card just drawn, before a hand whose turn is over covers itself.
const LAST_LOOK = 4000;

const main = document.querySelector("main");
const find = (selector) => main.querySelector(selector);
const state = () => ({ ...find("#game").dataset, mine: find("#game").classList.contains("my-turn") });
const stream = new Stream(show, (lost) => (document.querySelector("#away").hidden = !lost));
let coverTimer = null;

const words = (selector) => [...main.querySelectorAll(selector)].map((line) => line.textContent.trim()).join(" ");
const aloud = () => `${state().aloud} ${words("#turn")}`;

function watch(seat) {
  const owner = new URLSearchParams(location.search).get("owner");
  const query = new URLSearchParams({ ...(seat && { hand: seat }), ...(owner && { owner }) });
  stream.open(`${main.dataset.game}/events?${query}`);
}

function show(html) {
  const [before, focused] = [state(), document.activeElement];
  morphChildren(main, Object.assign(document.createElement("template"), { innerHTML: html }).content);
  const now = state();
  if (find("#pass")) coverTimer ??= setTimeout(() => uncover(""), LAST_LOOK);
  else cancelCover();
  if (!focused.isConnected || focused.disabled) find("#turn").focus({ preventScroll: true });
  if (now.move === before.move && now.seat === before.seat) return;
  announce(`${words("#stage p")} ${words("#turn")}`);
  say(aloud());
  if (now.move === before.move) return;
  JSON.parse(now.flights).forEach(fly);
  if (find(".celebration")) celebrate(find(".celebration"));
  else if (now.mine && !before.mine) chime("turn");
}

function want(button, hint = {}) {
  const [wish, { want: number, question }] = [find("#wish"), button.dataset];
  wish.querySelector("input").value = number;
  wish.querySelector("span").replaceChildren(faceUp(number));
  wish.querySelector("p").textContent = question;
  wish.querySelector("p + p").textContent = hint.hint ?? "";
  wish.closest("dialog").showModal();
  const targets = [...main.querySelectorAll(".targets button")];
  for (const target of targets) target.classList.toggle("primary", target.value === String(hint.target));
  (find(".targets .primary") ?? targets[0]).focus();
  say(hint.hint ?? question, { now: true });
}

function cancelCover() {
  clearTimeout(coverTimer);
  coverTimer = null;
}

function uncover(seat) {
  cancelCover();
  // At once, and not when the server answers: the screen is already changing hands.
  for (const secret of main.querySelectorAll("#hand, #earlier, .bubble")) secret.remove();
  watch(seat);
}

main.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  if ("want" in button.dataset) want(button);
  if ("hand" in button.dataset) uncover(button.dataset.hand);
});

document.addEventListener("answered", ({ detail: { form, reply } }) => {
  const wanted = reply.hint && find(`[data-want="${reply.card}"]`);
  if (wanted) want(wanted, reply);
  if (form.id === "ask" && form.isConnected) stream.expectWithin(MOVE_SHOWS_WITHIN);
});

onVoice(aloud);
watch();
