// Keeps a stream of screens open, through sleep, lost Wi-Fi and a restart of the server.

import { ping } from "./forms.js";
import { backOnline } from "./notice.js";

const FORBIDDEN = 403;
const LONGEST_SILENCE = 25_000; // the server speaks every 10 s
const RETRY = 1000;

export class Stream {
  #source;
  #timer;
  #url;

  constructor(onScreen, onTrouble) {
    this.onScreen = onScreen;
    this.onTrouble = onTrouble;
    // A browser has six connections for a server: a page out of sight gives its own back.
    document.addEventListener("visibilitychange", () => this.open());
    addEventListener("pagehide", () => this.#close());
    addEventListener("pageshow", ({ persisted }) => persisted && this.open());
  }

  open(url = this.#url) {
    this.#url = url;
    this.#close();
    if (document.hidden) return;
    this.#source = new EventSource(url);
    this.#source.onmessage = ({ data }) => {
      this.expectWithin(LONGEST_SILENCE);
      this.onTrouble(false);
      backOnline();
      const html = JSON.parse(data);
      if (html) this.onScreen(html);
    };
    this.#source.onerror = async () => {
      this.#close();
      this.expectWithin(RETRY);
      const response = await ping();
      // The code has changed, or the link is dead: the page must stop showing its hand, and say why.
      if (response?.status === FORBIDDEN) location.reload();
      else if (this.#source.readyState !== EventSource.OPEN) this.onTrouble(true);
    };
    this.expectWithin(LONGEST_SILENCE);
  }

  // Connects afresh unless something comes in that time.
  expectWithin(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.open(), delay);
  }

  #close() {
    clearTimeout(this.#timer);
    this.#source?.close();
  }
}
