import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { anchorForStep } from "../logic/ordering.js";
import { icon, iconButton } from "./icons.js";
import { openMenu } from "./menu.js";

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
  /** @type {{id: string, end: () => void} | undefined} */
  dragged;
  /** This is the id of the tile that was moved by keyboard. Its handle gets the focus back once it is drawn again. */
  movedByKeyboard = "";

  /** @param {Event} event */
  static placeOf(event) {
    const target = event.target instanceof Element ? event.target : /** @type {Node} */ (event.target).parentElement;
    return {
      tile: /** @type {HTMLElement | null} */ (target?.closest("[data-item]")),
      lane: /** @type {HTMLElement | null} */ (target?.closest("[data-lane]")),
    };
  }

  /** @param {DragEvent} event */
  dragStart(event) {
    const { tile } = Lanes.placeOf(event);
    if (!tile?.dataset.item || !this.props.move) return;
    event.dataTransfer?.setData("application/x-workboard-tile", tile.dataset.item);
    const release = store.pauseUpdates();
    this.dragged = {
      id: tile.dataset.item,
      end: () => {
        tile.classList.remove("dragged");
        release();
      },
    };
    tile.classList.add("dragged");
    this.firstElementChild?.classList.add("dragging");
  }

  /** @param {DragEvent} event */
  dropPlace(event) {
    const { lane } = Lanes.placeOf(event);
    const tiles = this.props.ordered ? [...(lane?.querySelectorAll("[data-item]") ?? [])] : [];
    const before = /** @type {HTMLElement | undefined} */ (
      tiles.find((tile) => {
        const { top, height } = tile.getBoundingClientRect();
        return event.clientY < top + height / 2;
      })
    );
    return { lane, before };
  }

  /**
   * Highlights where the tile would drop. It sets classes on the DOM directly, so that dragging causes no render.
   * @param {(Element | null | undefined)[]} places
   */
  mark(...places) {
    for (const old of this.querySelectorAll(".drop")) if (!places.includes(old)) old.classList.remove("drop");
    for (const place of places) place?.classList.add("drop");
  }

  /** @param {DragEvent} event */
  dragOver(event) {
    if (!this.dragged) return;
    const { lane, before } = this.dropPlace(event);
    if (lane) event.preventDefault();
    this.mark(lane, before);
  }

  /** @param {DragEvent} event */
  drop(event) {
    const { lane, before } = this.dropPlace(event);
    const id = this.dragged?.id;
    if (!id) return;
    event.preventDefault();
    this.dragEnd();
    if (lane?.dataset.lane && before?.dataset.item !== id)
      this.props.move?.(id, lane.dataset.lane, before?.dataset.item);
  }

  dragEnd() {
    this.mark();
    this.firstElementChild?.classList.remove("dragging");
    this.dragged?.end();
    this.dragged = undefined;
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.dragEnd();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const { tile, lane } = Lanes.placeOf(event);
    const step = /** @type {Record<string, -1 | 1>} */ ({ ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 })[
      event.key
    ];
    const id = tile?.dataset.item;
    if (!step || !id || event.altKey || event.metaKey) return;
    event.preventDefault();
    const { columns, move, ordered } = this.props;
    const across = event.key === "ArrowLeft" || event.key === "ArrowRight";
    const onHandle = /** @type {Element} */ (event.target).matches(".handle");
    const reachable = columns.filter((column) => onHandle || column.items.length);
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
  scrolled(event, { id, items }) {
    const list = /** @type {HTMLElement} */ (event.target);
    const limit = this.limits[id] ?? PAGE;
    if (limit < items.length && list.scrollTop + 2 * list.clientHeight > list.scrollHeight)
      this.set(() => (this.limits[id] = limit + PAGE));
  }

  render() {
    const someFilled = this.props.columns.some(({ items }) => items.length);
    return html`<div
      class="lanes"
      @dragstart=${this.dragStart}
      @dragenter=${this.dragOver}
      @dragover=${this.dragOver}
      @drop=${this.drop}
      @dragend=${this.dragEnd}
      @keydown=${this.key}
      @pointerdown=${() => (this.movedByKeyboard = "")}
    >
      ${this.props.columns.map((column) => this.lane(column, someFilled && !column.items.length))}
    </div>`;
  }

  /** @param {Column} column
   * @param {boolean} folded */
  lane(column, folded) {
    const { id, label, tone, description, items, add } = column;
    return html`<section class="lane" ?data-folded=${folded} data-lane=${id} aria-label=${label}>
      <header title=${description ?? nothing}>
        <span class="mark" data-tone=${tone ?? nothing}></span>
        <h2>${label}</h2>
        <span class="count">${items.length.toLocaleString()}</span
        >${add ? iconButton("plus", `New card in ${label}`, add) : nothing}
      </header>
      <ul @scroll=${(/** @type {Event} */ event) => this.scrolled(event, column)}>
        ${repeat(
          items.slice(0, this.limits[id] ?? PAGE),
          (item) => item.id,
          (item) => html`<li data-item=${item.id} draggable=${Boolean(this.props.move)}>${item.draw()}</li>`,
        )}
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
    title="Move: click, or use the arrow keys"
    aria-haspopup="menu"
    aria-keyshortcuts="ArrowLeft ArrowRight ArrowUp ArrowDown"
    @click=${(/** @type {Event} */ event) => openMenu(event, items())}
  >
    ${icon("move")}
  </button>`;
