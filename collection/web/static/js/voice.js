// Reads the game aloud, for children who cannot read yet.

import { recall, remember } from "./memory.js";
import { complain } from "./notice.js";

const button = document.querySelector("#voice");
const speech = window.speechSynthesis;
const isOn = () => button.getAttribute("aria-pressed") === "true";
let waiting = null;

// Any other voice would send the players' names to its maker's servers.
function localVoice() {
  const language = document.documentElement.lang;
  const voices = (speech?.getVoices() ?? []).filter((voice) => voice.localService && voice.lang.startsWith(language));
  return voices.find((voice) => voice.default) ?? voices.find((voice) => voice.lang === navigator.language) ?? voices[0];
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

// Some browsers list their voices only a moment after the first request.
localVoice();
button.setAttribute("aria-pressed", Boolean(recall("voice", "localStorage")));
