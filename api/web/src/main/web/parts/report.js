import { html } from "lit";
import { forPeople } from "../logic/refusals.js";
import { withoutEscapes } from "../logic/words.js";
import { when } from "./markup.js";

/**
 * Draws a text whose first line is a sentence, and whose further lines may be the output of a program.
 * @param {string} text
 * @param {unknown} [suffix] follows the first line
 */
export function report(text, suffix) {
  const [first, ...rest] = withoutEscapes(text).split("\n");
  const more = rest.join("\n").trim();
  return html`<div class="report">
    <p dir="auto">${forPeople(first)} ${suffix}</p>
    ${when(more, () => html`<pre tabindex="0">${more}</pre>`)}
  </div>`;
}
