import { html, nothing } from "lit";
import { store } from "../core/store.js";
import { icon } from "../parts/icons.js";

/** A titled part of the drawer.
 * @param {string} title
 * @param {unknown} content
 * @param {unknown} [actions] shown only to those who may write */
export const part = (title, content, actions) =>
  html`<section class="part" aria-label=${title}>
    <header>
      <h3>${title}</h3>
      ${store.writable ? actions : nothing}
    </header>
    ${content}
  </section>`;

/** @template T
 * @param {T[] | undefined} items
 * @param {(item: T) => unknown} draw
 * @param {string} none */
export const entries = (items, draw, none) =>
  items?.length
    ? html`<ul class="entries">
        ${items.map((item) => html`<li>${draw(item)}</li>`)}
      </ul>`
    : html`<p class="muted">${none}</p>`;

/** @param {string} label
 * @param {() => unknown} action */
export const addButton = (label, action) =>
  html`<button class="quiet" @click=${action}>${icon("plus")}${label}</button>`;

/** For what can be read only of the present: in the past, the card's own lists must do.
 * @param {Card} card */
export const ifPresent = (card) => (store.route.at ? undefined : { id: card.id });
