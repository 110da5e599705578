import { html } from "lit";
import { withHiddenShown } from "../logic/diff.js";
import { when } from "../parts/markup.js";

/** @param {string | undefined} hash */
export const shortHash = (hash) => when(hash, () => html`<code title=${hash ?? ""}>${hash?.slice(0, 8)}</code>`);

/** Draws the names of files or tests under a title, if there are any. @param {string} title @param {string[] | undefined} names */
export const nameList = (title, names) =>
  when(
    names?.length,
    () =>
      html`<div class="names">
        <p>${title}:</p>
        <ul aria-label=${title}>
          ${names?.map((name) => html`<li><code>${withHiddenShown(name)}</code></li>`)}
        </ul>
      </div>`,
  );
