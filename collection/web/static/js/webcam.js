// Sends the camera's picture as often as the server can read it. The server does the counting.

import "./widgets.js";
import { chime } from "./cheer.js";
import { post } from "./forms.js";
import { complain, notify } from "./notice.js";

const BETWEEN_FRAMES = 120;
const AFTER_A_PROBLEM = 2000;
const { dataset } = document.querySelector("main");
const video = document.querySelector("video");
const canvas = document.createElement("canvas");
const counted = document.querySelector("#counted");
let lastCounted = [];

function snapshot() {
  [canvas.width, canvas.height] = [video.videoWidth, video.videoHeight];
  canvas.getContext("2d").drawImage(video, 0, 0);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9));
}

function count(reply) {
  const drawn = Object.assign(document.createElement("div"), { innerHTML: reply.added });
  lastCounted = [...drawn.children];
  counted.prepend(...lastCounted);
  notify(reply);
  if (!reply.cheer) chime("card");
}

async function look() {
  const ready = video.videoWidth && !document.hidden;
  const reply = ready ? await post(dataset.frames, await snapshot()) : {};
  if (reply.problem) complain(reply.problem);
  document.querySelector("#outlines").innerHTML = reply.outlines ?? "";
  if (reply.added) count(reply);
  setTimeout(look, reply.problem ? AFTER_A_PROBLEM : BETWEEN_FRAMES);
}

document.addEventListener("answered", ({ detail: { reply } }) => {
  for (const card of lastCounted) card.hidden = reply.redo;
});

try {
  video.srcObject = await navigator.mediaDevices.getUserMedia({ video: { width: 1280, height: 720 } });
  look();
} catch {
  complain(dataset.noCamera);
}
