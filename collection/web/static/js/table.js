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
const stream = new Stream(show, (lost) => (document.querySelector("#away").hidden = !lost));
let coverTimer = null;
let watched = ""; // the hand that a shared screen has uncovered

const words = (selector) => [...main.querySelectorAll(selector)].map((line) => line.textContent.trim()).join(" ");
const aloud = () => `${state().aloud} ${state().prompt}`;

function state() {
  const { dataset, classList } = find("#game");
  const prompt = words("#turn, .news p, #ending #next");
  const panel = find(".news, .invitation, #cover")?.id;
  return { ...dataset, prompt, panel, step: `${dataset.move} ${dataset.gesture}`, mine: classList.contains("my-turn") };
}

function watch(seat) {
  watched = seat;
  const owner = new URLSearchParams(location.search).get("owner");
  const query = new URLSearchParams({ ...(seat && { hand: seat }), ...(owner && { owner }) });
  stream.open(`${main.dataset.game}/events?${query}`);
}

function show(html) {
  const [before, focused] = [state(), document.activeElement];
  morphChildren(main, Object.assign(document.createElement("template"), { innerHTML: html }).content);
  const now = state();
  if (watched && now.seat !== watched) watch(""); // that seat has gone back to its phone
  if (find("#pass")) coverTimer ??= setTimeout(() => uncover(""), LAST_LOOK);
  else cancelCover();
  if (!focused.isConnected || focused.disabled) find("#turn").focus({ preventScroll: true });
  if (now.panel && now.panel !== before.panel) scrollTo(0, 0); // it opens above a scrolled hand
  if (now.step === before.step && now.prompt === before.prompt) return;
  // After a gesture, the question has been heard already.
  const heard = before.gesture && now.aloud.startsWith(before.aloud) ? before.aloud : "";
  const isNews = now.step !== before.step || now.seat !== before.seat;
  announce(`${isNews ? words("#stage p") : ""} ${now.prompt}`);
  say(`${isNews ? now.aloud.slice(heard.length) : ""} ${now.prompt}`.trim());
  if (now.mine && !before.mine && !find(".celebration")) chime("turn");
  if (now.step === before.step) return;
  if (now.gesture) return find("#hand .to-tap")?.scrollIntoView({ block: "nearest" });
  if (find("#ending")) scrollTo(0, 0);
  JSON.parse(now.flights).forEach(fly);
  if (find(".celebration")) celebrate(find(".celebration"));
}

function want(button, hint = {}) {
  const [wish, { want: number, question }] = [find("#wish"), button.dataset];
  const targets = [...main.querySelectorAll(".targets button")];
  wish.querySelector("input").value = number;
  if (targets.length === 1 && !hint.hint) return find("#ask").requestSubmit(targets[0]);
  wish.querySelector("span").replaceChildren(faceUp(number));
  wish.querySelector("p").textContent = question;
  wish.querySelector("p + p").textContent = hint.hint ?? "";
  wish.closest("dialog").showModal();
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
  scrollTo(0, 0);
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
  if (["ask", "gesture"].includes(form.id) && form.isConnected) stream.expectWithin(MOVE_SHOWS_WITHIN);
});

onVoice(aloud);
watch("");
