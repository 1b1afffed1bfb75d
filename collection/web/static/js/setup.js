// Adding and removing players before a game.

import "./forms.js";
import "./widgets.js";

const lineup = document.querySelector("#lineup");

function join(kind) {
  const row = document.querySelector(`#new-${kind}`).content.firstElementChild.cloneNode(true);
  const name = row.querySelector("input[required]");
  if (name) {
    // A name is given already, so that a child who cannot type can still start.
    const taken = [...lineup.querySelectorAll("input")].map((input) => input.value);
    let number = 2;
    while (taken.includes(`${name.value} ${number}`)) number++;
    name.value += ` ${number}`;
  }
  lineup.append(row);
}

function keepWithinLimits() {
  const count = lineup.children.length;
  for (const button of document.querySelectorAll("[data-join]")) button.disabled = count >= lineup.dataset.most;
  document.querySelector("#start").disabled = count < lineup.dataset.least;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-join], [data-leave]");
  if (!button) return;
  if (button.dataset.join) join(button.dataset.join);
  else button.closest("li").remove();
  keepWithinLimits();
  if (!button.isConnected) document.querySelector("[data-join]").focus({ preventScroll: true });
});

lineup.addEventListener("focusin", ({ target }) => target.select?.());
