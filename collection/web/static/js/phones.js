// Whether a phone has come is no change of the data, so this page asks by itself.

import { redraw } from "./page.js";

const LOOK_EVERY = 2000;
setInterval(() => document.querySelector("#waiting") && !document.hidden && redraw(), LOOK_EVERY);
