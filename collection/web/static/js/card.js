// One card up close: a swipe or an arrow key turns to the next.

import "./page.js";

const SWIPE_PIXELS = 60;
let touchedAt;

// The page is replaced, so that Back leads to the album and not through every card seen.
const turnTo = (id) => location.replace(document.getElementById(id).href);

document.addEventListener("click", (event) => {
  const arrow = event.target.closest("#previous, #following");
  if (!arrow) return;
  event.preventDefault();
  turnTo(arrow.id);
});

document.addEventListener("keydown", ({ key, altKey, metaKey }) => {
  const id = { ArrowLeft: "previous", ArrowRight: "following" }[key];
  if (id && !altKey && !metaKey && !document.querySelector("dialog[open]")) turnTo(id);
});

const stand = document.querySelector(".stand");
stand.addEventListener("pointerdown", ({ clientX }) => (touchedAt = clientX));
stand.addEventListener("pointerup", ({ clientX, pointerType }) => {
  const moved = clientX - touchedAt;
  if (pointerType === "touch" && Math.abs(moved) > SWIPE_PIXELS) turnTo(moved > 0 ? "previous" : "following");
});
