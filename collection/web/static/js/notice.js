// What the server answers, shown to the user: a notice, a problem or a question.

import { cheerPacket, chime, sparkle } from "./cheer.js";

const box = document.querySelector("#notice");
const wholeText = document.querySelector("#whole-notice");
const BASE_SECONDS = 4;
const LETTERS_A_SECOND = 15;
let timer;

function paragraphs(lines) {
  return lines.map((line) => Object.assign(document.createElement("p"), { textContent: line }));
}

// A next step stays in the album that the page shows.
function link([label, path]) {
  const owner = new URLSearchParams(location.search).get("owner");
  const href = new URL(path, location.href);
  if (owner) href.searchParams.set("owner", owner);
  return Object.assign(document.createElement("a"), { textContent: label, href, className: "button" });
}

function announce(text) {
  document.querySelector("#announcer").textContent = text;
}

function openPacket(html, lines, undo) {
  const dialog = document.querySelector("#packet");
  dialog.querySelector("#packet-cards").innerHTML = html;
  dialog.querySelector(".lines").replaceChildren(...paragraphs(lines));
  dialog.querySelector(".problem").textContent = "";
  offer("#packet-undo", undo);
  dialog.showModal();
  dialog.scrollTop = 0;
  announce(dialog.querySelector("h2").textContent);
  cheerPacket(dialog.querySelector(".packet"));
}

// Show a form that reverts this change, or hide it if there is none.
function offer(form, change) {
  document.querySelector(form).hidden = !change;
  document.querySelector(`${form} [name=change]`).value = change ?? "";
}

// Take away the warning that the computer does not answer.
export function backOnline() {
  for (const warning of document.querySelectorAll("#notice .lines, .problem")) {
    if (warning.textContent !== document.body.dataset.offline) continue;
    warning.replaceChildren();
    if (box.contains(warning)) box.hidden = true;
  }
}

const overflows = (element) => element.scrollHeight > element.clientHeight + 1;

// A notice has two lines. A longer text is read in a dialog.
function showWhole() {
  clearTimeout(timer);
  for (const part of [".lines", ".steps"]) wholeText.querySelector(part).replaceChildren(...box.querySelector(part).cloneNode(true).children);
  if (!wholeText.open) wholeText.showModal();
}

// `place` is an element of the page that takes the lines, where the notice would cover something.
export function notify({ lines = [], steps = [], undo, redo, cheer, tune, lasting, trouble, packet }, place) {
  clearTimeout(timer);
  if (packet) {
    box.hidden = true;
    return openPacket(packet, lines, undo);
  }
  box.hidden = !lines.length || Boolean(place);
  place?.replaceChildren(...paragraphs([lines.join(" ")]), ...steps.map(link));
  place?.classList.toggle("problem", Boolean(trouble));
  box.className = trouble ? "trouble" : "";
  box.querySelector(".lines").replaceChildren(...paragraphs(lines));
  box.querySelector(".steps").replaceChildren(...steps.map(link));
  offer("#notice-undo", undo);
  offer("#notice-redo", redo);
  announce(lines.join(" "));
  if (cheer) {
    sparkle();
    chime("family");
  } else if (tune) chime(tune);
  const seconds = BASE_SECONDS + lines.join("").length / LETTERS_A_SECOND;
  if (!lasting) timer = setTimeout(() => (box.hidden = true), seconds * 1000);
  // The warning that the computer does not answer goes by itself, so it asks for no tap.
  const mustBeRead = trouble && lines[0] !== document.body.dataset.offline;
  if (mustBeRead && overflows(place?.querySelector("p") ?? box.querySelector(".lines"))) {
    box.hidden ||= !undo;
    showWhole();
  }
}

export function complain(message, steps, quietPlace) {
  // An open dialog covers the page, and the notice with it.
  const place = document.querySelector("dialog[open] .problem");
  if (place) place.textContent = message;
  else notify({ lines: [message], steps, trouble: true, lasting: true }, quietPlace);
}

// The value of the choice that was tapped, or null.
export function choose({ question, choices }) {
  const dialog = document.querySelector("#question");
  const buttons = choices.map(([label], value) =>
    Object.assign(document.createElement("button"), { textContent: label, value, className: "primary" }),
  );
  dialog.querySelector("#question-lines").replaceChildren(...paragraphs(question));
  dialog.querySelector("#question-choices").replaceChildren(...buttons);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    const answer = () => resolve(dialog.returnValue ? choices[dialog.returnValue][1] : null);
    dialog.addEventListener("close", answer, { once: true });
  });
}

box.querySelector("#notice-close").addEventListener("click", () => notify({}));
box.querySelector(".lines").addEventListener("click", ({ currentTarget }) => overflows(currentTarget) && showWhole());
