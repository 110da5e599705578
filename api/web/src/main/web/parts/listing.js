import { html } from "lit";

/**
 * Draws a table whose rows each begin with their name. On a narrow screen it scrolls sideways.
 * @param {string} label
 * @param {string[]} headings
 * @param {(Markup | string)[][]} rows
 */
export const listing = (label, headings, rows) =>
  html`<div class="listing" role="group" aria-label=${label} tabindex="0">
    <table>
      <thead>
        <tr>
          ${headings.map((heading) => html`<th scope="col">${heading}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          ([name, ...cells]) =>
            html`<tr>
              <th scope="row">${name}</th>
              ${cells.map((cell) => html`<td>${cell}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
