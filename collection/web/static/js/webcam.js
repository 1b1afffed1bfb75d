// Sends the camera's picture as often as the server can read it. The server does the counting.

import { chime } from "./cheer.js";
import { newKey, post } from "./forms.js";
import { complain, notify } from "./notice.js";
import { redraw } from "./page.js";

const BETWEEN_FRAMES = 120;
const AFTER_A_PROBLEM = 2000;
const { dataset } = document.querySelector("main");
const video = document.querySelector("video");
const canvas = document.createElement("canvas");
const counted = document.querySelector("#counted");
const offers = document.querySelector("#offers");
let lastCounted = [];
let lastOffers = "";

// A number counts once in a sitting. Each visit to the page is one, and a reload goes on with it.
const sitting = history.state?.sitting ?? newKey().slice(0, 20);
history.replaceState({ sitting }, "");

function snapshot() {
  [canvas.width, canvas.height] = [video.videoWidth, video.videoHeight];
  canvas.getContext("2d").drawImage(video, 0, 0);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9));
}

// An offer outlives its card's stay in view, since the hand that held the card must tap it.
function offer(html) {
  if (html !== lastOffers) offers.innerHTML = lastOffers = html;
}

function showCounted(reply) {
  lastCounted = [...Object.assign(document.createElement("ul"), { innerHTML: reply.added }).children];
  counted.prepend(...lastCounted);
  offer("");
  if (!reply.cheer) chime("card");
}

async function look() {
  const ready = video.videoWidth && !document.hidden;
  const reply = ready ? await post(`${dataset.frames}&sitting=${sitting}`, await snapshot()) : {};
  if (reply.problem) complain(reply.problem);
  document.querySelector("#outlines").innerHTML = reply.outlines ?? "";
  if (reply.added) {
    showCounted(reply);
    notify(reply);
    redraw();
  }
  if (reply.offers) offer(reply.offers);
  setTimeout(look, reply.problem ? AFTER_A_PROBLEM : BETWEEN_FRAMES);
}

document.addEventListener("answered", ({ detail: { reply } }) => {
  if (reply.added) showCounted(reply);
  else for (const card of lastCounted) card.hidden = Boolean(reply.redo);
});

try {
  video.srcObject = await navigator.mediaDevices.getUserMedia({ video: { width: 1280, height: 720 } });
  look();
} catch {
  complain(dataset.noCamera);
}
