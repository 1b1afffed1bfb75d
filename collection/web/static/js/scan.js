// Sends photos one after another, from the camera, the gallery or a drop.

import { post } from "./forms.js";
import { notify } from "./notice.js";
import { redraw } from "./page.js";

const { dataset } = document.querySelector("main");
const reading = document.querySelector("#reading");
const waiting = [];
let busy = false;

function send(file) {
  if (file.size > Number(dataset.mostBytes)) return { problem: dataset.tooHeavy };
  return post(`${dataset.upload}&name=${encodeURIComponent(file.name)}`, file);
}

async function scan(files) {
  waiting.push(...files);
  if (busy || !waiting.length) return;
  busy = true;
  reading.hidden = false;
  const replies = [];
  while (waiting.length) {
    const [number, count] = [replies.length + 1, replies.length + waiting.length];
    reading.querySelector("p").textContent = dataset.reading.replace("{number}", number).replace("{count}", count);
    const file = waiting.shift();
    const reply = await send(file);
    replies.push(reply.problem ? { lines: [`${file.name} – ${reply.problem}`], trouble: true } : reply);
    await redraw();
  }
  busy = false;
  reading.hidden = true;
  report(replies);
}

function report(replies) {
  const any = (fact) => replies.some((reply) => reply[fact]);
  // Each photo's own cards are on the page: of several, tell only the last and what must be read.
  const told = replies.filter((reply) => reply.trouble || reply.lasting || reply === replies.at(-1));
  notify({
    lines: told.flatMap((reply) => reply.lines),
    undo: replies.length === 1 && replies[0].undo,
    cheer: any("cheer"),
    trouble: any("trouble"),
    lasting: any("trouble") || any("lasting"),
  });
  document.querySelector(".review")?.focus();
}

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
document.querySelector("#webcam").hidden = !navigator.mediaDevices?.getUserMedia;
