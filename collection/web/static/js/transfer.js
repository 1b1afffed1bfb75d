// The import form. It keeps the chosen file, and sends it again whenever the user changes a role.

import "./page.js";
import { morphChildren } from "./morph.js";

const form = document.querySelector("#importing");
const preview = document.querySelector("#preview");
let file;

form.elements.file.required = false;
form.addEventListener("formdata", ({ formData }) => formData.set("file", file));

// This runs before `forms.js` sends the form.
form.addEventListener("change", (event) => {
  const { name, files } = event.target;
  if (name === "file") file = files[0];
  if (!file) return event.stopPropagation();
  if (name === "file") preview.replaceChildren();
  // Roles belong to one way of reading one sheet.
  else if (name !== "columns[]") preview.querySelector(".roles")?.remove();
});

document.addEventListener("answered", ({ detail: { form: answered, reply } }) => {
  if (answered !== form) return;
  const isFirst = !preview.firstChild;
  morphChildren(preview, new DOMParser().parseFromString(reply.preview ?? "", "text/html").body);
  if (!reply.preview) return void (file = undefined);
  form.elements.kind.value = reply.kind;
  if (!isFirst) return;
  preview.focus({ preventScroll: true });
  preview.scrollIntoView({ block: "nearest" });
});
