import { html, nothing } from "lit";
import { Lexer } from "marked";
import { externalLink } from "./markup.js";

/** @typedef {import("marked").MarkedToken} Token */

/**
 * Renders Markdown as Lit templates, so that no text is ever parsed as HTML. Tags are shown as they were typed, and an
 * image becomes a link.
 * @param {string} source
 */
export const markdown = (source) =>
  html`<div class="markdown" dir="auto">${renderTokens(Lexer.lex(source, { gfm: true, breaks: true }))}</div>`;

/** @param {import("marked").Token[] | undefined} tokens
 * @returns {unknown[]} */
const renderTokens = (tokens) => (tokens ?? []).map((token) => renderToken(/** @type {Token} */ (token)));

/** @param {Token} token */
function renderToken(token) {
  switch (token.type) {
    case "space":
    case "def":
      return nothing;
    case "paragraph":
      return html`<p>${renderTokens(token.tokens)}</p>`;
    case "heading":
      return html`<h4>${renderTokens(token.tokens)}</h4>`;
    case "blockquote":
      return html`<blockquote>${renderTokens(token.tokens)}</blockquote>`;
    case "code":
      return html`<pre tabindex="0">${token.text}</pre>`;
    case "hr":
      return html`<hr />`;
    case "br":
      return html`<br />`;
    case "strong":
      // A name such as __init__ is code far more often than it is emphasis.
      return /^__\w+__$/.test(token.raw) ? token.raw : html`<strong>${renderTokens(token.tokens)}</strong>`;
    case "em":
      return html`<em>${renderTokens(token.tokens)}</em>`;
    case "del":
      return html`<del>${renderTokens(token.tokens)}</del>`;
    case "codespan":
      return html`<code>${token.text}</code>`;
    case "link":
      return externalLink(token.href, renderTokens(token.tokens));
    case "image":
      return externalLink(token.href, token.text || token.href);
    case "checkbox":
      return html`<input type="checkbox" disabled aria-label="Done" .checked=${token.checked} /> `;
    case "list": {
      const items = token.items.map(
        (item) => html`<li class=${item.task ? "task" : nothing}>${renderTokens(item.tokens)}</li>`,
      );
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
          ${token.header.map((cell) => html`<th>${renderTokens(cell.tokens)}</th>`)}
        </tr>
        ${token.rows.map(
          (row) =>
            html`<tr>
              ${row.map((cell) => html`<td>${renderTokens(cell.tokens)}</td>`)}
            </tr>`,
        )}
      </table>`;
    case "text":
      return token.tokens ? renderTokens(token.tokens) : token.text;
    case "escape":
      return token.text;
    default:
      return token.raw;
  }
}
