// The buttons that every page may have: dialogs, copying and the language.

import "./taps.js";
import { notify } from "./notice.js";

const YEAR = 365 * 24 * 3600;

const BUTTONS = {
  open(id, button) {
    button.closest("dialog")?.close();
    const dialog = document.getElementById(id);
    dialog.querySelector(".problem").textContent = "";
    dialog.showModal();
  },
  close: (_, button) => button.closest("dialog").close(),
  language(code) {
    document.cookie = `familles_lang=${code}; path=/; max-age=${YEAR}; samesite=lax`;
    location.reload();
  },
  // Over plain http a phone has no `navigator.clipboard`.
  copy(id, button) {
    document.getElementById(id).select();
    if (document.execCommand("copy")) notify({ lines: [button.dataset.copied] });
  },
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  for (const [name, act] of Object.entries(BUTTONS)) {
    if (button && name in button.dataset) act(button.dataset[name], button);
  }
});
