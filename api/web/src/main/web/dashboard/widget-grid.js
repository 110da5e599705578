import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { cellsOf, COLUMNS, GAP, movedTo, positionNear, ROW, rowsFor, snapped } from "../logic/grid.js";
import { when } from "../parts/markup.js";
import { EdgeScroll } from "../parts/edge-scroll.js";
import { icon } from "../parts/icons.js";
import { openMenu } from "../parts/menu.js";
import { runAction } from "../parts/toasts.js";
import { widgetBody } from "./widget-body.js";
import { widgetMenu } from "./widget-menu.js";

/**
 * A widget's title and padding add this many pixels to its height, by presentation.
 * @type {Record<string, number>}
 */
const DECORATION_PIXELS = { card: 50, "full-bleed": 38, frameless: 0 };

/** Returns the rows that a widget's request for a grant needs, or 0 if it shows none. @param {Widget} widget */
const rowsToAsk = ({ grantState, declaredSummary = [] }) =>
  grantState === "pending" || grantState === "rejected" ? rowsFor(150 + 22 * declaredSummary.length) : 0;

/** @typedef {import("../logic/grid.js").Piece} Piece */

/**
 * Shows the widgets of one tab. CSS places them and their order in the DOM never changes, because moving an iframe
 * would reload it.
 * @extends {View<{dashboard: Dashboard, tabId: string, arrange: (...ops: object[]) => Promise<unknown>}>}
 */
class WidgetGrid extends View {
  /**
   * Holds the rows that each widget's content needs, by instance id.
   * @type {Map<string, number | undefined>}
   */
  neededRows = new Map();
  edges = new EdgeScroll();
  /**
   * This layout is shown while the user drags, and until the server has stored it.
   * @type {Piece[] | undefined}
   */
  preview;
  /** @type {{name: string, resizing: boolean, x: number, y: number, from: Piece[], release: () => void} | undefined} */
  gesture;
  /** @type {string[]} */
  drawn = [];

  get widgets() {
    return this.props.dashboard.widgets.filter(({ tabId }) => tabId === this.props.tabId);
  }

  get scrolled() {
    return this.closest(".scroller")?.scrollTop ?? 0;
  }

  /** @returns {Piece[]} */
  get pieces() {
    return (
      this.preview ??
      this.widgets.map((widget) => ({
        name: widget.name,
        width: widget.sizeW,
        height: Math.max(
          rowsToAsk(widget),
          (widget.heightMode !== "fixed" && this.neededRows.get(widget.instanceId)) || widget.sizeH,
        ),
      }))
    );
  }

  /** @param {PointerEvent} event
   * @param {string} name
   * @param {boolean} resizing */
  beginGesture(event, name, resizing) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (
      !store.writable ||
      event.button !== 0 ||
      (!resizing && target.closest("button")) ||
      (event.pointerType === "touch" && !resizing)
    )
      return;
    target.setPointerCapture(event.pointerId);
    this.set(
      () =>
        (this.gesture = {
          name,
          resizing,
          x: event.pageX,
          y: event.pageY + this.scrolled,
          from: this.pieces,
          release: store.pauseUpdates(),
        }),
    );
  }

  /** @param {PointerEvent} event */
  continueGesture(event) {
    if (!this.gesture) return;
    this.previewAt(event);
    this.edges.follow(event, [this.closest(".scroller")], () => this.previewAt(event));
  }

  /** @param {PointerEvent} event */
  previewAt(event) {
    if (!this.gesture) return;
    const { name, resizing, from, x, y } = this.gesture;
    const grid = /** @type {HTMLElement} */ (this.firstElementChild);
    const across = ((event.pageX - x) * COLUMNS) / (grid.clientWidth + GAP);
    const down = (event.pageY + this.scrolled - y) / (ROW + GAP);
    const cell = cellsOf(from)[from.findIndex((piece) => piece.name === name)];
    this.set(
      () =>
        (this.preview = resizing
          ? from.map((piece) =>
              piece.name === name ? { name, ...snapped(piece.width + across, piece.height + down) } : piece,
            )
          : movedTo(from, name, positionNear(from, name, { x: cell.x + across, y: cell.y + down }))),
    );
  }

  /** @param {boolean} cancelled */
  endGesture(cancelled) {
    const { gesture, preview } = this;
    this.edges.stop();
    this.set(() => Object.assign(this, { gesture: undefined, preview: undefined }));
    gesture?.release();
    if (gesture && preview && !cancelled && JSON.stringify(preview) !== JSON.stringify(gesture.from))
      this.save(preview, gesture.name, gesture.resizing);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.edges.stop();
    this.gesture?.release();
  }

  /** @param {Piece[]} pieces
   * @param {string} name
   * @param {boolean} resized */
  async save(pieces, name, resized) {
    const position = pieces.findIndex((piece) => piece.name === name);
    const { width, height } = pieces[position];
    this.set(() => (this.preview = pieces));
    await runAction(() =>
      this.props.arrange(
        resized
          ? { kind: "widget_resize", name, sizeW: width, sizeH: height }
          : { kind: "widget_move", name, position },
      ),
    );
    if (this.preview === pieces) this.set(() => (this.preview = undefined));
  }

  /**
   * Moves a widget when an arrow key is pressed, or resizes it if Shift is held too.
   * @param {KeyboardEvent} event
   * @param {string} name
   */
  key(event, name) {
    const step = /** @type {Record<string, number[]>} */ ({
      ArrowLeft: [-1, 0],
      ArrowRight: [1, 0],
      ArrowUp: [0, -1],
      ArrowDown: [0, 1],
    })[event.key];
    if (!step || !store.writable) return;
    event.preventDefault();
    const { pieces } = this;
    if (event.shiftKey)
      this.save(
        pieces.map((piece) =>
          piece.name === name ? { name, ...snapped(piece.width + step[0], piece.height + step[1]) } : piece,
        ),
        name,
        true,
      );
    else this.shift(name, step[0] + step[1]);
  }

  /** @param {string} name
   * @param {number} by */
  shift(name, by) {
    const position = this.pieces.findIndex((piece) => piece.name === name) + by;
    if (position >= 0 && position < this.pieces.length) this.save(movedTo(this.pieces, name, position), name, false);
  }

  render() {
    const { widgets } = this;
    const cells = cellsOf(this.pieces);
    const names = widgets.map(({ name }) => name);
    this.drawn = [...new Set([...this.drawn.filter((name) => names.includes(name)), ...names])];
    const fills =
      widgets.length === 1 &&
      widgets[0].sizeW === COLUMNS &&
      widgets[0].sizeH === 8 &&
      widgets[0].heightMode !== "fixed" &&
      !this.preview;
    return html`<div
      class="grid"
      ?data-fills=${fills}
      ?data-arranging=${this.gesture}
      @pointermove=${this.continueGesture}
      @pointerup=${() => this.gesture && this.endGesture(false)}
      @pointercancel=${() => this.endGesture(true)}
    >
      ${repeat(
        this.drawn,
        (name) => name,
        (name) => {
          const order = cells.findIndex((cell) => cell.name === name);
          return order < 0 ? nothing : this.widget(widgets[names.indexOf(name)], cells[order], order);
        },
      )}
    </div>`;
  }

  /** @param {Widget} widget
   * @param {import("../logic/grid.js").Cell} cell
   * @param {number} order */
  widget(widget, { x, y, width, height }, order) {
    const { name, title = name, instanceId, presentation = "card", grantState, declaredSummary } = widget;
    const sized = (/** @type {number | undefined} */ pixels) => {
      const rows = pixels === undefined ? undefined : rowsFor(pixels + DECORATION_PIXELS[presentation]);
      if (rows !== this.neededRows.get(instanceId)) this.set(() => this.neededRows.set(instanceId, rows));
    };
    return html`<section
      class="widget"
      aria-label=${title}
      data-presentation=${presentation}
      ?data-held=${this.gesture?.name === name}
      .style=${`--x:${x + 1};--y:${y + 1};--width:${width};--height:${height};order:${order}`}
    >
      <header @pointerdown=${(/** @type {PointerEvent} */ event) => this.beginGesture(event, name, false)}>
        <h2 dir="auto">${title}</h2>
        ${when(grantState === "granted", () => html`<span class="chip" title=${`It may:\n${declaredSummary?.join("\n")}`}>${icon("check")}Allowed</span>`)}
        ${when(
          store.writable || (grantState === "granted" && store.may("approvals")),
          () =>
            html`<button
              class="quiet square"
              aria-label=${`Arrange ${title}`}
              title="Arrange: click; or move with the arrow keys, and resize with Shift"
              aria-haspopup="menu"
              @keydown=${(/** @type {KeyboardEvent} */ event) => this.key(event, name)}
              @click=${(/** @type {Event} */ event) =>
                openMenu(
                  event,
                  widgetMenu(widget, this.props, (by) => this.shift(name, by)),
                )}
            >
              ${icon("more")}
            </button>`,
        )}
      </header>
      <div class="content">${widgetBody(this.props.dashboard.sessionKey, widget, sized)}</div>
      ${when(store.writable, () => html`<span class="corner" @pointerdown=${(/** @type {PointerEvent} */ event) => this.beginGesture(event, name, true)}></span>`)}
    </section>`;
  }
}

export const widgetGrid = define("wb-widget-grid", WidgetGrid);
