// Stars and little tunes.

export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

const TUNES = { card: [880, 1319], turn: [659, 880], family: [523, 659, 784, 1047] };
const NOTE_SECONDS = 0.11;
let audio;

// A browser plays no sound before the first tap or key.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => (audio ??= new AudioContext()).resume(), { capture: true });
}

export function chime(tune) {
  if (audio?.state !== "running") return;
  TUNES[tune].forEach((frequency, place) => {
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
    spark.className = `spark seat-${place % 6}`;
    spark.innerHTML = '<svg class="icon icon-star" aria-hidden="true"><use href="#icon-star"/></svg>';
    Object.assign(spark.style, { left: "50%", top: "42%", fontSize: `${0.8 + Math.random() * 1.4}rem` });
    const angle = (2 * Math.PI * place) / count;
    const reach = 22 + Math.random() * 28;
    const away = `translate(${Math.cos(angle) * reach}vmax, ${Math.sin(angle) * reach}vmax)`;
    const flight = [{ transform: "scale(.2)" }, { opacity: 1, offset: 0.8 }, { transform: `${away} rotate(1turn)`, opacity: 0 }];
    document.body.append(spark);
    spark.animate(flight, { duration: 1400, easing: "ease-out" }).onfinish = () => spark.remove();
  }
}
