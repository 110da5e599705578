import { render } from "lit";
import { signIn } from "./core/gateway.js";
import { applyTheme, recall } from "./core/prefs.js";
import { followAddress } from "./core/router.js";
import { store } from "./core/store.js";
import { app } from "./shell/app.js";

window.addEventListener("hashchange", signInFromAddress);
signInFromAddress();
followAddress();
applyTheme();

const draw = () => render(app({}), document.body);
store.addEventListener("change", draw);
draw();

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => store.changed()); // widgets must be told

// Ages such as "2m ago" must not stand still.
setInterval(() => store.held || store.changed(), 15_000);

function signInFromAddress() {
  const given = /^#token=(.+)/.exec(location.hash)?.[1];
  if (given) history.replaceState(null, "", location.pathname + location.search);
  signIn(given ? decodeURIComponent(given) : recall("token", ""));
}
