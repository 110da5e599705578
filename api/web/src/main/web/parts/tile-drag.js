import { store } from "../core/store.js";
import { EdgeScroll } from "./edge-scroll.js";

/** A finger must move this many pixels before its tap on a handle becomes a drag. */
const SLACK = 8;

/** Finds the tile and the column that a node is in. @param {EventTarget | null} node */
export function placeOf(node) {
  const element = node instanceof Element ? node : /** @type {Node | null} */ (node)?.parentElement;
  return {
    tile: /** @type {HTMLElement | null} */ (element?.closest("[data-item]")),
    lane: /** @type {HTMLElement | null} */ (element?.closest("[data-lane]")),
  };
}

/**
 * Drags a tile between columns: by the browser's own drag and drop with a mouse, and by its handle with a finger. It
 * sets classes on the DOM directly, so that dragging causes no render.
 */
export class TileDrag {
  /** @type {{tile: HTMLElement, release: () => void} | undefined} */
  #held;
  /** @type {PointerEvent | undefined} */
  #touch;
  #edges = new EdgeScroll();

  /** @param {HTMLElement & {props: import("./lanes.js").LanesProps}} lanes */
  constructor(lanes) {
    this.lanes = lanes;
    lanes.addEventListener("dragstart", (event) => {
      if (this.#begin(event)) event.dataTransfer?.setData("application/x-workboard-tile", "tile");
    });
    for (const name of /** @type {const} */ (["dragenter", "dragover"]))
      lanes.addEventListener(name, (event) => this.#hover(event) && event.preventDefault());
    lanes.addEventListener("drop", (event) => this.#drop(event));
    lanes.addEventListener("dragend", () => this.end());
    lanes.addEventListener("pointerdown", (event) => {
      const onHandle = event.pointerType === "touch" && /** @type {Element} */ (event.target).closest(".handle");
      this.#touch = onHandle ? event : undefined;
    });
    lanes.addEventListener("pointermove", (event) => this.#followFinger(event));
    lanes.addEventListener("pointerup", (event) => this.#touch && this.#drop(event));
    lanes.addEventListener("pointercancel", () => this.#touch && this.end());
  }

  /** @param {Event} event */
  #begin(event) {
    const { tile } = placeOf(event.target);
    if (!tile || !this.lanes.props.move || this.#held) return false;
    this.#held = { tile, release: store.pauseUpdates() };
    tile.classList.add("dragged");
    this.lanes.firstElementChild?.classList.add("dragging");
    return true;
  }

  /** @param {PointerEvent} event */
  #followFinger(event) {
    if (this.#touch?.pointerId !== event.pointerId) return;
    if (Math.hypot(event.clientX - this.#touch.clientX, event.clientY - this.#touch.clientY) > SLACK)
      this.#begin(event);
    if (!this.#held) return;
    const list = this.#hover(event)?.querySelector("ul");
    this.#edges.follow(event, [this.lanes.firstElementChild, list], () => this.#hover(event));
  }

  /** @param {MouseEvent} pointer */
  #dropPlace({ clientX, clientY }) {
    const { lane } = placeOf(document.elementFromPoint(clientX, clientY));
    if (!lane || !this.lanes.contains(lane)) return {};
    const tiles = this.lanes.props.ordered ? [...lane.querySelectorAll("[data-item]")] : [];
    const before = /** @type {HTMLElement | undefined} */ (
      tiles.find((tile) => {
        const { top, height } = tile.getBoundingClientRect();
        return clientY < top + height / 2;
      })
    );
    return { lane, before };
  }

  /** Highlights where the tile would drop, and returns that column. @param {MouseEvent} pointer */
  #hover(pointer) {
    if (!this.#held) return undefined;
    const { lane, before } = this.#dropPlace(pointer);
    this.#mark(lane, before);
    return lane;
  }

  /** @param {(Element | undefined)[]} places */
  #mark(...places) {
    for (const old of this.lanes.querySelectorAll(".drop")) if (!places.includes(old)) old.classList.remove("drop");
    for (const place of places) place?.classList.add("drop");
  }

  /** @param {MouseEvent} event */
  #drop(event) {
    const id = this.#held?.tile.dataset.item;
    const { lane, before } = this.#dropPlace(event);
    this.end();
    if (!id) return;
    event.preventDefault();
    if (lane?.dataset.lane && before?.dataset.item !== id)
      this.lanes.props.move?.(id, lane.dataset.lane, before?.dataset.item);
  }

  end() {
    this.#mark();
    this.#edges.stop();
    this.lanes.firstElementChild?.classList.remove("dragging");
    this.#held?.tile.classList.remove("dragged");
    this.#held?.release();
    this.#held = this.#touch = undefined;
  }
}
