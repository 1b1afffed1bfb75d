// The second of a double tap must not press whatever the first has brought under the finger.

import { recall, remember } from "./memory.js";

const DOUBLE_TAP = 900;
// A tap that opens a card is remembered on the card's page, whose buttons change its count.
let first = recall("tap") ?? { at: -Infinity };
remember("tap", null);

// Redrawing reuses elements, so a button is known by what it does. `data-turn` tells apart two
// that look the same, one question after the other.
function meaning(control) {
  const { form, id, name, value, href, textContent } = control;
  const turn = control.closest("[data-turn]")?.dataset.turn;
  return JSON.stringify([form?.getAttribute("action"), name, value, href, turn, name ? id : textContent]);
}

function covers(control, { x, y }) {
  const box = control.getBoundingClientRect();
  return box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
}

addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("button, a, summary");
    if (!control || !event.detail) return; // a key, or a script
    // When the finger came down, however late a busy phone handles it.
    const at = performance.timeOrigin + event.timeStamp;
    const tap = { at, x: event.clientX, y: event.clientY, meaning: meaning(control) };
    if (tap.at - first.at < DOUBLE_TAP && covers(control, first) && tap.meaning !== first.meaning) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    first = tap;
    if (control.matches("a.slot")) remember("tap", tap);
  },
  { capture: true },
);

// A finger that has scrolled is aiming at something else.
for (const gesture of ["wheel", "touchmove"]) addEventListener(gesture, () => (first = { at: -Infinity }), { passive: true });
