// Stars and little tunes.

import { recall, remember } from "./memory.js";

export const muted = () => Boolean(recall("muted", "localStorage"));
export const setMuted = (on) => remember("muted", on, "localStorage");
export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

const TUNES = {
  card: [880, 1319],
  turn: [659, 880],
  family: [523, 659, 784, 1047],
  album: [523, 659, 784, 1047, 784, 1047, 1319, 1047, 1319, 1568, 2093],
};
const COLOURS = ["gold", "sky", "rose", "mint", "lilac"];
const NOTE_SECONDS = 0.11;
let audio;

// A browser plays no sound before the first tap or key.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => (audio ??= new AudioContext()).resume(), { capture: true });
}

// `tune` is a name in TUNES, or a list of frequencies.
export function chime(tune) {
  if (muted() || audio?.state !== "running") return;
  (TUNES[tune] ?? tune).forEach((frequency, place) => {
    const start = audio.currentTime + place * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.35);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.35);
  });
}

export function sparkle(count = 26) {
  if (calm()) return;
  for (let place = 0; place < count; place++) {
    const spark = document.createElement("span");
    spark.className = "spark";
    spark.style.color = `var(--${COLOURS[place % COLOURS.length]})`;
    spark.innerHTML = '<svg class="icon icon-star" aria-hidden="true"><use href="#icon-star"/></svg>';
    Object.assign(spark.style, { left: "50%", top: "42%", fontSize: `${0.8 + Math.random() * 1.4}rem` });
    const angle = (2 * Math.PI * place) / count;
    const reach = 22 + Math.random() * 28;
    const away = `translate(${Math.cos(angle) * reach}vmax, ${Math.sin(angle) * reach}vmax)`;
    const flight = [{ transform: "scale(.2)" }, { opacity: 1, offset: 0.8 }, { transform: `${away} rotate(1turn)`, opacity: 0 }];
    // Nothing outside an open dialog can be drawn above it.
    (document.querySelector("dialog[open]") ?? document.body).append(spark);
    spark.animate(flight, { duration: 1400, easing: "ease-out" }).onfinish = () => spark.remove();
  }
}

// Cheer for a packet that has just been put on screen, as loudly as its best news deserves.
export function cheerPacket(packet) {
  if (packet.matches(".full")) {
    for (let burst = 1; burst <= 7; burst++) setTimeout(() => sparkle(30), burst * 350);
    chime("album");
  } else if (packet.querySelector(".completed")) {
    setTimeout(sparkle, 400);
    chime("family");
  } else if (packet.querySelector(".new")) chime("card");
}
