// The second of a double tap must not press whatever the first has brought under the finger.

const DOUBLE_TAP = 900;
let first = { at: -Infinity };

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
    const tap = { at: event.timeStamp, x: event.clientX, y: event.clientY, meaning: meaning(control) };
    if (tap.at - first.at < DOUBLE_TAP && covers(control, first) && tap.meaning !== first.meaning) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else first = tap;
  },
  { capture: true },
);

// A finger that has scrolled is aiming at something else.
for (const gesture of ["wheel", "touchmove"]) addEventListener(gesture, () => (first = { at: -Infinity }), { passive: true });
