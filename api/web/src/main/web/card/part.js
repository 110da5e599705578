import { html, nothing } from "lit";
import { store } from "../core/store.js";
import { icon } from "../parts/icons.js";

/**
 * Draws a section of the card drawer under a heading.
 * @param {string} title
 * @param {unknown} content
 * @param {unknown} [actions] shown only to those who may write
 */
export const drawerSection = (title, content, actions) =>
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

/**
 * Returns the query for a method that knows only the present. During time travel it returns undefined, so that nothing
 * is loaded and the view falls back on the lists in the card itself.
 * @param {Card} card
 */
export const queryUnlessPast = (card) => (store.route.at ? undefined : { id: card.id });
