import { render } from "lit";
import { followOtherTabs, signIn } from "./core/connection.js";
import { applyTheme, loadPref } from "./core/prefs.js";
import { followAddress } from "./core/router.js";
import { returnFromProvider } from "./core/sign-in.js";
import { store } from "./core/store.js";
import { guardAgainstDoubleClicks } from "./core/writes.js";
import { tokenIn } from "./logic/address.js";
import { app } from "./shell/app.js";

window.addEventListener("hashchange", signInFromAddress);
signInFromAddress();
followAddress();
followOtherTabs();
guardAgainstDoubleClicks();
applyTheme();

const draw = () => render(app({}), document.body);
store.addEventListener("change", draw);
draw();

// Widgets get their colours by message, so a change of the system's theme must cause a render.
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => store.changed());

// Render now and then, so that relative times such as "2m ago" stay true.
setInterval(() => store.updatesPaused || store.changed(), 15_000);

function signInFromAddress() {
  if (returnFromProvider()) return;
  const given = tokenIn(location.hash);
  if (given) history.replaceState(null, "", location.pathname + location.search);
  signIn(given || loadPref("token", ""));
}
