// What moves and sounds at the table, besides the scene's own animations in `6-table.css`.

import { calm, chime, sparkle } from "./cheer.js";

const TUNES = { given: [659, 988], missed: [330, 247], lucky: [784, 988, 1175, 1568, 1976], drew: [440] };
// In the scene, a card takes this long to reach its new owner.
const TRAVEL = 650;
const FLIGHT = 500;
const CHEER = 2000;

export const playTune = (outcome) => outcome in TUNES && chime(TUNES[outcome]);

// Fly a card that has just joined the hand from the scene, or from the pile, to its place.
export function flyToHand(held) {
  if (calm()) return;
  const card = held.querySelector(".card");
  const start = document.querySelector(`.moved [data-card="${card.dataset.card}"]`) ?? document.querySelector("#pile .back");
  const from = (start.closest(".move") ?? start).getBoundingClientRect();
  const to = card.getBoundingClientRect();
  const away = `${from.x + from.width / 2 - to.x - to.width / 2}px ${from.y + from.height / 2 - to.y - to.height / 2}px`;
  const path = [
    { translate: away, opacity: 0, zIndex: 6 },
    { opacity: 1, scale: 1.25, offset: 0.3 },
    { translate: "0 0", scale: 1, zIndex: 6 },
  ];
  card.animate(path, { duration: FLIGHT, delay: TRAVEL, easing: "ease-in-out", fill: "backwards" });
}

// Cover the table with a completed family, once its last card has been seen to arrive.
export function celebrate(banner) {
  document.querySelector("body > .celebration")?.remove();
  const shown = Object.assign(banner.cloneNode(true), { hidden: false });
  document.body.append(shown);
  setTimeout(() => {
    shown.classList.add("shown");
    sparkle();
    chime("family");
  }, TRAVEL);
  setTimeout(() => shown.remove(), TRAVEL + CHEER);
}
