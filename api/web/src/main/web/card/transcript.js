import { html } from "lit";
import { stepsOf } from "../logic/usage.js";
import { withoutEscapes } from "../logic/words.js";
import { markdown } from "../parts/markdown.js";
import { chip, when } from "../parts/markup.js";

/** @param {import("../logic/usage.js").Step} step */
function draw({ kind, title, text, result }) {
  if (kind === "message") return markdown(text);
  if (kind === "note") return html`<p class="muted">${text}</p>`;
  if (kind !== "tool") return html`<pre>${withoutEscapes(text)}</pre>`;
  return html`<details>
    <summary>
      <strong>${title?.replace(/^.*workboard_/, "workboard_")}</strong
      ><code>${text.slice(0, 200)}</code>${when(result?.kind === "error", () => chip("Failed", "danger"))}
    </summary>
    <pre>${text}</pre>
    ${result ? html`<pre>${withoutEscapes(result.text) || "(no output)"}</pre>` : html`<p class="muted">No result yet.</p>`}
  </details>`;
}

/** Draws what an agent said and did, with each tool call folded. @param {TranscriptEntry[]} entries */
export const transcript = (entries) =>
  html`<div class="transcript follows" role="log" tabindex="0" aria-label="Transcript">
    ${entries.length ? stepsOf(entries).map(draw) : html`<p class="muted">The agent has said nothing.</p>`}
  </div>`;
