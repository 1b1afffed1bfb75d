// Sends photos from the camera, the gallery or a drop. The server reads them, with or without the page.

import { newKey, post } from "./forms.js";
import { notify } from "./notice.js";
import { redraw } from "./page.js";

const { dataset } = document.querySelector("main");
const sending = document.querySelector("#sending");
const unsent = [];
// Photos that come while others are being read share their summary.
let batch = { keys: [], problems: [] };
let leaveFor;
// Each visit to the page is a sorting of its own, and a reload goes on with it.
const sorting = "sorting" in dataset ? (history.state?.sorting ?? newKey().slice(0, 20)) : "";
if (sorting) history.replaceState({ sorting }, "");

async function send(file) {
  if (file.size > Number(dataset.mostBytes)) return { problem: dataset.tooHeavy };
  const key = newKey();
  const attempt = () => post(`${dataset.upload}&${new URLSearchParams({ name: file.name, sorting })}`, file, { key });
  const reply = await attempt();
  return reply.lost ? attempt() : reply;
}

async function scan(files) {
  const busy = unsent.length;
  unsent.push(...files);
  if (busy || !unsent.length) return;
  sending.hidden = false;
  for (let number = 1; unsent.length; number++) {
    sending.querySelector("p").textContent = dataset.sending.replace("{number}", number).replace("{count}", number - 1 + unsent.length);
    const reply = await send(unsent[0]);
    const { name } = unsent.shift();
    if (reply.key) batch.keys.push(reply.key);
    else if (reply.problem) batch.problems.push(`${name} – ${reply.problem}`);
  }
  sending.hidden = true;
  if (leaveFor && !batch.problems.length) return location.assign(leaveFor);
  leaveFor = null;
  redraw();
  await summarise();
}

async function summarise() {
  const { keys, problems } = batch;
  const count = keys.length;
  const fields = JSON.stringify({ owner: Number(document.body.dataset.owner), keys });
  const reply = count ? await post("/scan/summary", fields, { headers: { "Content-Type": "application/json" } }) : {};
  if (unsent.length || keys.length > count || keys !== batch.keys) return;
  batch = { keys: [], problems: [] };
  if (reply.problem) problems.push(reply.problem);
  const trouble = reply.trouble || problems.length > 0;
  await redraw();
  // A redraw gives way to a later one, which may not have ended.
  if (!document.getElementById(`review-${keys.at(-1)}`)) await redraw();
  const review = document.querySelector(count === 1 ? `#review-${keys[0]}` : ".review");
  review?.focus();
  if (review?.querySelector(":scope > :is(.asking, .doubt)")) review.scrollIntoView();
  // A photo that adds nothing says so itself, on the page.
  const lines = reply.packet || trouble ? [...(reply.lines ?? []), ...problems] : [];
  notify({ ...reply, lines, trouble, lasting: trouble });
}

// Leaving would drop the photos that are not sent yet: a link waits for them, and the rest asks.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || !unsent.length) return;
  event.preventDefault();
  leaveFor = link.href;
});
addEventListener("beforeunload", (event) => {
  if (unsent.length) event.preventDefault();
});

document.addEventListener("change", ({ target }) => {
  if (target.type !== "file") return;
  scan([...target.files]);
  target.value = "";
});

for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dropping", name === "dragover");
    if (name === "drop") scan([...event.dataTransfer.files]);
  });
}

// Over plain http, only the computer itself is given a camera.
document.querySelector("#webcam")?.toggleAttribute("hidden", !navigator.mediaDevices?.getUserMedia);
