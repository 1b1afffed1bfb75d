// An ordinary page: it redraws itself after each form, and when anyone else changes the data.

import "./forms.js";
import "./widgets.js";
import { calm } from "./cheer.js";
import { morphChildren } from "./morph.js";

const CHECK_EVERY = 2000;
const main = document.querySelector("main");
let latest = 0;
let stamp;

// Null while the server is away.
async function read(url) {
  try {
    const response = await fetch(url);
    return response.ok ? await response.text() : null;
  } catch {
    return null;
  }
}

export async function redraw() {
  const turn = ++latest;
  const html = await read(location.href);
  if (html === null || turn !== latest) return;
  morphChildren(main, new DOMParser().parseFromString(html, "text/html").querySelector("main"));
}

async function checkVersion() {
  const now = document.hidden ? null : await read("/version");
  if (now !== null && now !== stamp) {
    stamp = now;
    await redraw();
  }
  setTimeout(checkVersion, CHECK_EVERY);
}

function showResult(html) {
  const place = document.querySelector("#result");
  place.innerHTML = html;
  if (!html) return;
  place.focus({ preventScroll: true });
  place.scrollIntoView({ behavior: calm() ? "auto" : "smooth" });
}

document.addEventListener("answered", ({ detail: { reply } }) => {
  if ("result" in reply) showResult(reply.result);
  redraw();
});
document.addEventListener("click", ({ target }) => {
  if (!calm()) target.closest(".slot")?.animate({ scale: [1, 1.18, 1] }, 260);
});
if ("live" in main.dataset) setTimeout(checkVersion, CHECK_EVERY);
