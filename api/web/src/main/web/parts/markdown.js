import { html, nothing } from "lit";
import { Lexer } from "marked";
import { outward } from "./bits.js";

/** @typedef {import("marked").MarkedToken} Token */

/**
 * Markdown as Lit templates. No text ever becomes markup: HTML in it is shown as it was typed, and an image is only linked.
 * @param {string} source
 */
export const markdown = (source) =>
  html`<div class="markdown" dir="auto">${all(Lexer.lex(source, { gfm: true, breaks: true }))}</div>`;

/** @param {import("marked").Token[] | undefined} tokens
 * @returns {unknown[]} */
const all = (tokens) => (tokens ?? []).map((token) => one(/** @type {Token} */ (token)));

/** @param {Token} token */
function one(token) {
  switch (token.type) {
    case "space":
    case "def":
      return nothing;
    case "paragraph":
      return html`<p>${all(token.tokens)}</p>`;
    case "heading":
      return html`<h4>${all(token.tokens)}</h4>`;
    case "blockquote":
      return html`<blockquote>${all(token.tokens)}</blockquote>`;
    case "code":
      return html`<pre tabindex="0">${token.text}</pre>`;
    case "hr":
      return html`<hr />`;
    case "br":
      return html`<br />`;
    case "strong":
      return html`<strong>${all(token.tokens)}</strong>`;
    case "em":
      return html`<em>${all(token.tokens)}</em>`;
    case "del":
      return html`<del>${all(token.tokens)}</del>`;
    case "codespan":
      return html`<code>${token.text}</code>`;
    case "link":
      return outward(token.href, all(token.tokens));
    case "image":
      return outward(token.href, token.text || token.href);
    case "checkbox":
      return html`<input type="checkbox" disabled aria-label="Done" .checked=${token.checked} /> `;
    case "list": {
      const items = token.items.map((item) => html`<li class=${item.task ? "task" : nothing}>${all(item.tokens)}</li>`);
      return token.ordered
        ? html`<ol start=${token.start}>
            ${items}
          </ol>`
        : html`<ul>
            ${items}
          </ul>`;
    }
    case "table":
      return html`<table>
        <tr>
          ${token.header.map((cell) => html`<th>${all(cell.tokens)}</th>`)}
        </tr>
        ${token.rows.map(
          (row) =>
            html`<tr>
              ${row.map((cell) => html`<td>${all(cell.tokens)}</td>`)}
            </tr>`,
        )}
      </table>`;
    case "text":
      return token.tokens ? all(token.tokens) : token.text;
    case "escape":
      return token.text;
    default:
      return token.raw;
  }
}
