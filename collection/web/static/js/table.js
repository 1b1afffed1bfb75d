// The game table. The server draws every screen; this shows it, and says what has changed.

import { chime } from "./cheer.js";
import { morphChildren } from "./morph.js";
import { celebrate, flyToHand, playTune } from "./motion.js";
import { Stream } from "./stream.js";
import { offerVoice, say } from "./voice.js";

const MOVE_SHOWS_WITHIN = 1500;
// Time to see the card just drawn, before a hand whose turn is over covers itself.
const LAST_LOOK = 4000;
// A cover opens after a press this long, which no tap reaches. `6-table.css` fills its ring meanwhile.
const HOLD = 800;
// A child who has not chosen by then is shown the pointing hand again.
const HESITATION = 15_000;

const main = document.querySelector("main");
const find = (selector) => main.querySelector(selector);
const all = (selector) => [...main.querySelectorAll(selector)];
const words = (selector) => all(selector).map((line) => line.textContent.trim()).join(" ");
// Not the page's own announcer, which the answer to each form clears.
const announce = (text) => (document.querySelector("#commentary").textContent = text);
const stream = new Stream(show, (lost) => (document.querySelector("#away").hidden = !lost));
let uncovered = ""; // the seat whose hand a shared screen is showing
let coverTimer = null;
let holdTimer;
let pointTimer;

function state() {
  const { dataset, classList } = find("#game");
  return {
    ...dataset,
    step: `${dataset.move} ${dataset.outcome}`,
    prompt: words("#turn:not(.unseen), .seat-news p, #ending #next, .cover #next"),
    panel: find(".seat-news, .invitation, .cover, #ending")?.id,
    myTurn: classList.contains("my-turn"),
    held: all(".held").map((card) => card.id),
  };
}

function watch(seat) {
  uncovered = seat;
  const owner = new URLSearchParams(location.search).get("owner");
  const query = new URLSearchParams({ ...(seat && { hand: seat }), ...(owner && { owner }) });
  stream.open(`${main.dataset.game}/events?${query}`);
}

function show(html) {
  const [before, focused] = [state(), document.activeElement];
  morphChildren(main, Object.assign(document.createElement("template"), { innerHTML: html }).content);
  const now = state();
  if (uncovered && now.seat !== uncovered) watch(""); // that seat has gone back to its phone
  if (find("#hide")) coverTimer ??= setTimeout(hideHand, LAST_LOOK);
  else cancelCover();
  if (!focused.isConnected || focused.disabled) find("#turn").focus({ preventScroll: true });
  if (now.panel && now.panel !== before.panel) scrollTo(0, 0); // it opens above a scrolled hand
  clearTimeout(pointTimer);
  if (now.myTurn) pointTimer = setTimeout(() => find(".pointed") || pointAt(find("[data-want]")), HESITATION);
  if (now.step !== before.step || now.prompt !== before.prompt) tell(before, now);
}

// Say, sound and animate the difference between two screens.
function tell(before, now) {
  const moved = now.step !== before.step;
  const family = moved && find(".celebration");
  const cheer = family ? family.querySelector("b").textContent : "";
  announce(`${moved ? words("#line") : ""} ${cheer} ${now.prompt}`);
  say(`${moved ? now.aloud : ""} ${cheer} ${now.prompt}`.trim());
  showPointer();
  if (now.myTurn && !before.myTurn && ["drew", "missed"].includes(now.outcome)) chime("turn");
  else if (moved) playTune(now.outcome);
  if (family) celebrate(family);
  if (moved && now.seat === before.seat) all(".held").filter(({ id }) => !before.held.includes(id)).forEach(flyToHand);
}

const showPointer = () => find("#hand .pointed")?.scrollIntoView({ block: "nearest" });

function pointAt(card, target) {
  for (const button of all("[data-want], .targets button")) button.classList.toggle("pointed", button === card || button === target);
  showPointer();
}

function showHint({ hint, card, target }) {
  if (!find(`[data-want="${card}"]`)) return;
  pointAt(find(`[data-want="${card}"]`), find(`.targets [value="${target}"]`));
  Object.assign(find("#line"), { textContent: hint, className: "hint" });
  announce(hint);
  say(hint, { now: true });
}

function showLog(lines) {
  const dialog = document.querySelector("#log");
  dialog.querySelector("ol").replaceChildren(...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
  dialog.showModal();
  dialog.querySelector("li:last-child")?.scrollIntoView({ block: "nearest" });
}

function askFor(button) {
  const [wish, targets] = [find("#wish"), all(".targets button")];
  wish.querySelector("input").value = button.dataset.want;
  if (targets.length === 1) return find("#ask").requestSubmit(targets[0]);
  const card = button.querySelector(".card").cloneNode(true);
  card.classList.remove("missing");
  wish.querySelector("span").replaceChildren(card);
  wish.querySelector("p").textContent = button.dataset.question;
  wish.closest("dialog").showModal();
  (find(".targets .pointed") ?? targets[0]).focus();
  say(wish.closest("dialog").querySelector("h2").textContent, { now: true });
}

function cancelCover() {
  clearTimeout(coverTimer);
  coverTimer = null;
}

function hideHand() {
  cancelCover();
  // At once, and not when the server answers: the screen is already changing hands.
  for (const secret of document.querySelectorAll("#hand, .drew .moved, #log li")) secret.remove();
  find("#line").textContent = "";
  document.querySelector("#log").close();
  scrollTo(0, 0);
  watch("");
}

function releaseCover() {
  clearTimeout(holdTimer);
  find(".holding")?.classList.remove("holding");
}

main.addEventListener("pointerdown", ({ target }) => {
  const cover = target.closest("#uncover");
  releaseCover();
  if (!cover) return;
  cover.classList.add("holding");
  // Opened by a frame, not by the timer: a page that is running late first sees the finger lift.
  const open = () => cover.isConnected && cover.matches(".holding") && watch(cover.dataset.hand);
  holdTimer = setTimeout(() => requestAnimationFrame(open), HOLD);
});
for (const end of ["pointerup", "pointercancel", "blur"]) addEventListener(end, releaseCover);
main.addEventListener("contextmenu", (event) => event.target.closest("#uncover") && event.preventDefault());

main.addEventListener("click", ({ target, detail }) => {
  const button = target.closest("button");
  if (button?.dataset.want) askFor(button);
  else if (button?.id === "hide") hideHand();
  // A keyboard or a screen reader must first move to the cover, which is deliberate enough.
  else if (button?.id === "uncover" && detail === 0) watch(button.dataset.hand);
});

document.addEventListener("answered", ({ detail: { form, reply } }) => {
  if (reply.hint) showHint(reply);
  if (reply.log && Boolean(state().seat) === form.action.includes("hand=")) showLog(reply.log);
  if (form.getAttribute("action") === "/phones") stream.open();
  if (["ask", "gesture"].includes(form.id) && form.isConnected) stream.expectWithin(MOVE_SHOWS_WITHIN);
});

showPointer();
offerVoice(() => `${state().aloud} ${state().prompt}`);
watch("");
