import { html, nothing } from "lit";
import { drawerSection, entries } from "../card/part.js";
import { notice, when } from "../parts/markup.js";
import { shortHash } from "./names.js";

/** Draws a card's acceptance tests, if it has any. @param {Card} card */
export function acceptanceSection({ acceptance }) {
  if (!acceptance) return nothing;
  const { files, hidden, passedWithoutChange } = acceptance;
  return drawerSection(
    "Acceptance tests",
    html`<p class="muted">
        Every check runs with these files, and they land with the change.
        ${when(hidden, () => html`They are hidden from the worker.`)}
        ${when(passedWithoutChange === false, () => html`With them and no change, the checks failed.`)}
      </p>
      ${when(passedWithoutChange, () => notice("They pass without any change, so they prove nothing.", "warn"))}
      ${entries(files, ({ path, sha256 }) => html`<p><code>${path}</code> <span class="muted">sha256 ${shortHash(sha256)}</span></p>`, "")}`,
  );
}
