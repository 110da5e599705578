import { html } from "lit";
import { signIn } from "../core/connection.js";
import { goToProvider, hasProvider } from "../core/sign-in.js";
import { store } from "../core/store.js";
import { field, notice, when } from "../parts/markup.js";

/** @param {SubmitEvent} event */
function submit(event) {
  event.preventDefault();
  signIn(String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("token")).trim());
}

/** Whether the server has an identity provider. It is asked when this page is first shown. @type {boolean | undefined} */
let offered;

export function signInPage() {
  if (offered === undefined) {
    offered = false;
    hasProvider().then(
      (has) => {
        offered = has;
        store.changed();
      },
      () => {},
    );
  }
  return html`<main class="sign-in">
    <form @submit=${submit}>
      <img src="/ui/icon.svg" alt="" width="40" height="40" />
      <h1>Sign in to Workboard</h1>
      ${when(offered, () => html`<button type="button" class="primary" @click=${goToProvider}>Sign in with your team's account</button>`)}
      <p>Open the address that <code>workboard serve</code> printed, or paste the owner token or an operator key.</p>
      ${field("Token", html`<input name="token" type="password" autocomplete="current-password" required autofocus />`)}
      ${notice(store.signInError)}
      <button class=${offered ? "" : "primary"}>Sign in</button>
    </form>
  </main>`;
}
