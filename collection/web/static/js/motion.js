// Cards that fly across the table, and the cheer for a family.

import { calm, chime, sparkle } from "./cheer.js";

const FLIGHT = 750;
const CHEER = 1900;

function middle(element) {
  const box = element.getBoundingClientRect();
  return `${box.x + box.width / 2}px ${box.y + box.height / 2}px`;
}

export function faceUp(number) {
  const card = document.querySelector(`main .card[data-card="${number}"]`)?.cloneNode(true);
  card?.classList.remove("missing");
  card?.querySelector(".copies")?.remove();
  return card;
}

export function fly([from, to, number], place) {
  const mine = to === `seat-${document.querySelector("#game").dataset.seat}`;
  const start = document.getElementById(from);
  const end = (mine && document.getElementById(`held-${number}`)) || document.getElementById(to);
  if (calm() || !start || !end) return;
  const flier = Object.assign(document.createElement("div"), { className: "flier", ariaHidden: "true" });
  flier.append(faceUp(number) ?? Object.assign(document.createElement("i"), { className: "back" }));
  document.body.append(flier);
  const path = [
    { translate: middle(start), scale: 0.5, rotate: "-14deg", opacity: 0 },
    { scale: 1.3, opacity: 1, offset: 0.35 },
    { opacity: 1, offset: 0.9 },
    { translate: middle(end), scale: mine ? 1 : 0.5, rotate: "0deg", opacity: 0 },
  ];
  const timing = { duration: FLIGHT, delay: place * 250, easing: "ease-in-out", fill: "both" };
  flier.animate(path, timing).onfinish = () => flier.remove();
}

export function celebrate(banner) {
  document.querySelector("body > .celebration")?.remove();
  const shown = Object.assign(banner.cloneNode(true), { hidden: false });
  document.body.append(shown);
  setTimeout(() => shown.remove(), CHEER);
  sparkle();
  chime("family");
}
