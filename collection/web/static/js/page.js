// An ordinary page: it redraws itself after each form, and when anyone else changes the data.

import "./widgets.js";
import "./forms.js";
import { calm } from "./cheer.js";
import { morphChildren } from "./morph.js";

const CHECK_EVERY = 2000;
const main = document.querySelector("main");
let latest = 0;
let stamp;

// Null while the server is away. A page that cannot be drawn any more comes back as the reason why.
async function read(url) {
  try {
    const response = await fetch(url, { headers: { Accept: "text/html" } });
    return await response.text();
  } catch {
    return null;
  }
}

export async function redraw() {
  const turn = ++latest;
  const { dataset } = document.body;
  const url = new URL(location.href);
  // The same album as before, whichever has become the first.
  if (dataset.owner) url.searchParams.set("owner", dataset.owner);
  const html = await read(url);
  const fresh = html === null ? null : new DOMParser().parseFromString(html, "text/html");
  if (!fresh?.querySelector("main") || turn !== latest) return;
  const { origin, owner } = fresh.body.dataset;
  if (origin && dataset.origin && origin !== dataset.origin) return location.assign("/");
  dataset.origin ||= origin;
  // The album was merged into another, and the server sent that one's page.
  if (dataset.owner && owner && owner !== dataset.owner) return location.replace(url);
  const [whose, freshWhose] = [document, fresh].map((page) => page.querySelector("#whose"));
  if (whose && freshWhose) morphChildren(whose, freshWhose);
  morphChildren(main, fresh.querySelector("main"));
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
document.addEventListener("refused", redraw);
document.addEventListener("click", ({ target }) => {
  if (!calm()) target.closest("button.slot")?.animate({ scale: [1, 1.18, 1] }, 260);
});
if ("live" in main.dataset) setTimeout(checkVersion, CHECK_EVERY);
