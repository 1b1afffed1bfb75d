// Reads the game aloud, for children who cannot read yet.

import { recall, remember } from "./memory.js";
import { complain } from "./notice.js";

const HOME_ACCENTS = { fr: "fr-FR", en: "en-GB" };
const button = document.querySelector("#voice");
const speech = window.speechSynthesis;
const isOn = () => button.getAttribute("aria-pressed") === "true";
let waiting = null;

// Any other voice would send the players' names to its maker's servers.
function localVoice() {
  const language = document.documentElement.lang;
  const voices = (speech?.getVoices() ?? []).filter((voice) => voice.localService && voice.lang.startsWith(language));
  // The accent comes first: Safari calls every voice the default one. Android writes fr_FR.
  const accents = [...navigator.languages, HOME_ACCENTS[language]].map((tag) => tag.toLowerCase());
  const speaking = (accent) => voices.filter((voice) => voice.lang.replace("_", "-").toLowerCase() === accent);
  const best = accents.map(speaking).find((found) => found.length) ?? voices;
  return best.find((voice) => voice.default) ?? best[0];
}

// A sentence is finished before the next begins, and a voice that lags skips to the latest.
export function say(text, { now = false } = {}) {
  const voice = isOn() && localVoice();
  if (!voice) return;
  waiting = !now && speech.speaking ? text : null;
  if (waiting) return;
  if (now) speech.cancel();
  const sentence = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang });
  sentence.onend = () => waiting && say(waiting, { now: true });
  speech.speak(sentence);
}

export function onVoice(read) {
  button.addEventListener("click", () => {
    if (!isOn() && !localVoice()) return complain(button.dataset.noVoice);
    button.setAttribute("aria-pressed", !isOn());
    remember("voice", isOn(), "localStorage");
    if (isOn()) say(read(), { now: true });
    else speech?.cancel();
  });
}

// iOS drops all speech until the page has spoken once inside a tap, even if only to say nothing.
function unlock() {
  if (isOn()) speech?.speak(new SpeechSynthesisUtterance(""));
}
document.addEventListener("click", unlock, { capture: true, once: true });

// Some browsers list their voices only a moment after the first request.
localVoice();
button.setAttribute("aria-pressed", Boolean(recall("voice", "localStorage")));
