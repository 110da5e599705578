import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";

import { define, View } from "../core/view.js";
import { anchorForStep } from "../logic/ordering.js";
import { icon, iconButton } from "./icons.js";
import { openMenu } from "./menu.js";
import { placeOf, TileDrag } from "./tile-drag.js";

/** A column draws this many tiles at first, and this many more whenever it is scrolled near its end. */
const PAGE = 25;

/**
 * @typedef {object} Column
 * @property {string} id
 * @property {string} label
 * @property {string} [tone]
 * @property {string} [description]
 * @property {{id: string, draw: () => unknown}[]} items
 * @property {() => void} [add]
 * @property {number} [unloaded] how many more items there are
 * @property {() => void} [loadMore]
 * @property {(id: string) => boolean} [skips] whether the arrow keys take this tile past the column
 *
 * @typedef {object} LanesProps
 * @property {Column[]} columns
 * @property {boolean} ordered whether the user chooses the order within a column
 * @property {(id: string, columnId: string, beforeId?: string) => unknown} [move] absent where nothing may be moved
 */

/**
 * Shows columns of tiles. A tile is moved by dragging it, or by pressing the arrow keys on its handle. On a tile's
 * link, the arrow keys move only the focus.
 * @extends {View<LanesProps>}
 */
class Lanes extends View {
  /** @type {Record<string, number>} */
  limits = {};
  drag = new TileDrag(this);
  /** This is the id of the tile that was moved by keyboard. Its handle gets the focus back once it is drawn again. */
  movedByKeyboard = "";

  disconnectedCallback() {
    super.disconnectedCallback();
    this.drag.end();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const { tile, lane } = placeOf(event.target);
    const step = /** @type {Record<string, -1 | 1>} */ ({ ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 })[
      event.key
    ];
    const id = tile?.dataset.item;
    if (!step || !id || event.altKey || event.metaKey) return;
    event.preventDefault();
    const { columns, move, ordered } = this.props;
    const across = event.key === "ArrowLeft" || event.key === "ArrowRight";
    const onHandle = /** @type {Element} */ (event.target).matches(".handle");
    const reachable = columns.filter((column) =>
      onHandle ? column.id === lane?.dataset.lane || !column.skips?.(id) : column.items.length,
    );
    const at = reachable.findIndex((column) => column.id === lane?.dataset.lane);
    const column = reachable[across ? at + step : at];
    const ids = reachable[at].items.map((item) => item.id);
    if (!column) return;
    if (onHandle) {
      const before = across ? column.items[0]?.id : ordered ? anchorForStep(ids, id, step) : null;
      this.movedByKeyboard = id;
      if (before !== null) move?.(id, column.id, before);
    } else {
      const index = Math.min(column.items.length - 1, ids.indexOf(id) + (across ? 0 : step));
      this.focusIn(column.items[index]?.id, "a");
    }
  }

  /** @param {string | undefined} id
   * @param {string} part */
  focusIn(id, part) {
    /** @type {HTMLElement | null} */ (this.querySelector(`[data-item="${CSS.escape(id ?? "")}"] ${part}`))?.focus();
  }

  updated() {
    if (this.movedByKeyboard && document.activeElement === document.body) this.focusIn(this.movedByKeyboard, ".handle");
  }

  /** @param {Event} event
   * @param {Column} column */
  scrolled(event, { id, items, unloaded, loadMore }) {
    const list = /** @type {HTMLElement} */ (event.target);
    const limit = this.limits[id] ?? PAGE;
    if (list.scrollTop + 2 * list.clientHeight <= list.scrollHeight) return;
    if (limit <= items.length) this.set(() => (this.limits[id] = limit + PAGE));
    if (unloaded && limit + PAGE >= items.length) loadMore?.();
  }

  render() {
    const someFilled = this.props.columns.some(({ items }) => items.length);
    return html`<div class="lanes" @keydown=${this.key} @pointerdown=${() => (this.movedByKeyboard = "")}>
      ${this.props.columns.map((column) => this.lane(column, someFilled && !column.items.length && !column.unloaded))}
    </div>`;
  }

  /** @param {Column} column
   * @param {boolean} folded */
  lane(column, folded) {
    const { id, label, tone, description, items, add, unloaded = 0, loadMore } = column;
    return html`<section class="lane" ?data-folded=${folded} data-lane=${id} aria-label=${label}>
      <header title=${description ?? nothing}>
        <span class="mark" data-tone=${tone ?? nothing}></span>
        <h2>${label}</h2>
        <span class="count">${(items.length + unloaded).toLocaleString()}</span
        >${add ? iconButton("plus", `New card in ${label}`, add) : nothing}
      </header>
      <ul @scroll=${(/** @type {Event} */ event) => this.scrolled(event, column)}>
        ${repeat(
          items.slice(0, this.limits[id] ?? PAGE),
          (item) => item.id,
          (item) => html`<li data-item=${item.id} draggable=${Boolean(this.props.move)}>${item.draw()}</li>`,
        )}
        ${unloaded && items.length < (this.limits[id] ?? PAGE) ? html`<li><button class="more" @click=${loadMore}>Show more</button></li>` : nothing}
      </ul>
    </section>`;
  }
}

export const lanes = define("wb-lanes", Lanes);

/**
 * Draws the button that moves a tile, either with the arrow keys or through its menu.
 * @param {string} title
 * @param {() => import("./menu.js").MenuItem[]} items
 */
export const moveHandle = (title, items) =>
  html`<button
    class="quiet square handle"
    aria-label=${`Move ${title}`}
    title="Move: click, drag, or use the arrow keys"
    aria-haspopup="menu"
    aria-keyshortcuts="ArrowLeft ArrowRight ArrowUp ArrowDown"
    @click=${(/** @type {Event} */ event) => openMenu(event, items())}
  >
    ${icon("move")}
  </button>`;
