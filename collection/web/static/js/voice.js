// Reads the game and the rules aloud, for children who cannot read yet, and has the sound switch.

import "./forms.js";
import "./widgets.js";
import { muted, setMuted } from "./cheer.js";
import { recall, remember } from "./memory.js";
import { complain } from "./notice.js";

const HOME_ACCENTS = { fr: "fr-FR", en: "en-GB" };
const speech = window.speechSynthesis;
const rulesButton = document.querySelector("#read-rules");
const soundSwitch = document.querySelector("#sound");
const voiceSwitch = document.querySelector("[name=voice]");
const wanted = () => recall("voice", "localStorage"); // null until the device has been asked
let waiting = null;
let readingRules = false;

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

function speak(text, handlers) {
  const voice = localVoice();
  speech.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }, handlers));
}

function stop() {
  waiting = null;
  readingRules = false;
  speech?.cancel();
  document.querySelector(".read-now")?.classList.remove("read-now");
}

// A sentence is finished before the next begins, and a voice that lags skips to the latest.
export function say(text, { now = false } = {}) {
  if (!text || !wanted() || muted() || readingRules || !localVoice()) return;
  if (now) stop();
  else if (speech.speaking) {
    waiting = text;
    return;
  }
  speak(text, { onend: () => waiting && say(waiting, { now: true }) });
}

function showSwitches() {
  if (!soundSwitch) return;
  soundSwitch.setAttribute("aria-checked", !muted());
  voiceSwitch.checked = Boolean(wanted());
  document.querySelector("#voice").hidden = wanted() !== null || muted();
}

// Asking for the voice also turns the sound on. Return whether the device can speak.
function prepareVoice() {
  if (localVoice()) setMuted(false);
  else complain(rulesButton.dataset.noVoice);
  showSwitches();
  return Boolean(localVoice());
}

function readRules() {
  const wasReading = readingRules;
  stop();
  if (wasReading || !prepareVoice()) return;
  readingRules = true;
  const parts = [...document.querySelectorAll("[data-read]")];
  for (const part of parts) {
    speak((part.querySelector("p") ?? part).textContent, {
      onstart() {
        part.classList.add("read-now");
        part.scrollIntoView({ block: "nearest" });
      },
      onend: () => (part === parts.at(-1) ? stop() : part.classList.remove("read-now")),
    });
  }
}

// Set up the table's switches. `read` returns what the screen says now.
export function offerVoice(read) {
  function setVoice(on) {
    remember("voice", on && prepareVoice(), "localStorage");
    showSwitches();
    stop();
    say(read());
  }
  document.querySelector("#voice").addEventListener("click", () => setVoice(true));
  voiceSwitch.addEventListener("change", () => setVoice(voiceSwitch.checked));
  soundSwitch.addEventListener("click", () => {
    setMuted(!muted());
    showSwitches();
    stop();
  });
  // iOS drops all speech until the page has spoken once inside a tap, even if only to say nothing.
  const unlock = () => wanted() && speech?.speak(new SpeechSynthesisUtterance(""));
  document.addEventListener("click", unlock, { capture: true, once: true });
  showSwitches();
}

rulesButton.addEventListener("click", readRules);
rulesButton.closest("dialog")?.addEventListener("close", () => readingRules && stop());
addEventListener("pagehide", stop);
// Some browsers list their voices only a moment after the first request.
localVoice();
