// The check of the families: the answer goes as soon as it is whole.

import "./page.js";

const PRESSED = '[aria-pressed="true"]';
const press = (button, on) => button.setAttribute("aria-pressed", on);

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-number], [data-colour]");
  if (!button) return;
  const siblings = button.parentNode.querySelectorAll(PRESSED);
  const on = !button.matches(PRESSED);
  // One colour, or two numbers: one more begins again.
  if (on && siblings.length >= ("colour" in button.dataset ? 1 : 2)) siblings.forEach((each) => press(each, false));
  press(button, on);
  const { form } = button;
  const numbers = form.querySelectorAll(`[data-number]${PRESSED}`);
  if (numbers.length < 2) return;
  if (form.querySelector("details[open]") && !form.querySelector(`[data-colour]${PRESSED}`)) {
    form.querySelector("details").scrollIntoView({ block: "center" });
  } else form.requestSubmit();
});

document.addEventListener("formdata", ({ target, formData }) => {
  for (const { dataset } of target.querySelectorAll(PRESSED)) {
    formData.append(dataset.number ? "others[]" : "colour", dataset.number ?? dataset.colour);
  }
}, { capture: true });

// After "No, go back", the two numbers are picked afresh.
document.querySelector("#question").addEventListener("close", ({ target }) => {
  if (!target.returnValue) document.querySelectorAll(`[data-number]${PRESSED}`).forEach((each) => press(each, false));
});
