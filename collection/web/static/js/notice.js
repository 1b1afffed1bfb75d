// What the server answers, shown to the user: a notice, a problem or a question.

import { chime, sparkle } from "./cheer.js";

const box = document.querySelector("#notice");
const BASE_SECONDS = 4;
const LETTERS_A_SECOND = 15;
let timer;

export function paragraphs(lines) {
  return lines.map((line) => Object.assign(document.createElement("p"), { textContent: line }));
}

// A next step stays in the album that the page shows.
function link([label, path]) {
  const owner = new URLSearchParams(location.search).get("owner");
  const href = owner ? `${path}?${new URLSearchParams({ owner })}` : path;
  return Object.assign(document.createElement("a"), { textContent: label, href, className: "button" });
}

export function announce(text) {
  document.querySelector("#announcer").textContent = text;
}

// `place` is an element of the page that takes the lines, where the notice would cover something.
export function notify({ lines = [], steps = [], undo, redo, cheer, lasting, trouble }, place) {
  clearTimeout(timer);
  box.hidden = !lines.length || Boolean(place);
  place?.replaceChildren(...paragraphs([lines.join(" ")]), ...steps.map(link));
  place?.classList.toggle("problem", Boolean(trouble));
  box.classList.toggle("trouble", Boolean(trouble));
  box.querySelector(".lines").replaceChildren(...paragraphs(lines));
  box.querySelector(".steps").replaceChildren(...steps.map(link));
  for (const [id, change] of [["#notice-undo", undo], ["#notice-redo", redo]]) {
    box.querySelector(id).hidden = !change;
    box.querySelector(`${id} [name=change]`).value = change ?? "";
  }
  announce(lines.join(" "));
  if (cheer) {
    sparkle();
    chime("family");
  }
  const seconds = BASE_SECONDS + lines.join("").length / LETTERS_A_SECOND;
  if (!lasting) timer = setTimeout(() => (box.hidden = true), seconds * 1000);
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
