import { html } from "lit";
import { signIn } from "../core/connection.js";
import { store } from "../core/store.js";
import { field, notice } from "../parts/markup.js";

/** @param {SubmitEvent} event */
function submit(event) {
  event.preventDefault();
  signIn(String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("token")).trim());
}

export const signInPage = () =>
  html`<main class="sign-in">
    <form @submit=${submit}>
      <img src="/ui/icon.svg" alt="" width="40" height="40" />
      <h1>Sign in to Workboard</h1>
      <p>Open the address that <code>workboard serve</code> printed, or paste the owner token or an operator key.</p>
      ${field("Token", html`<input name="token" type="password" autocomplete="current-password" required autofocus />`)}
      ${notice(store.signInError)}
      <button class="primary">Sign in</button>
    </form>
  </main>`;
