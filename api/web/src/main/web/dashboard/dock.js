import { html, nothing } from "lit";
import { loadPref, savePref } from "../core/prefs.js";
import { when } from "../parts/markup.js";

/** @param {string} side
 * @param {number} pixels */
const resize = (side, pixels) =>
  savePref(
    side === "bottom" ? "dockHeight" : "dockWidth",
    Math.round(Math.max(200, Math.min(pixels, (side === "bottom" ? innerHeight : innerWidth) * 0.6))),
  );

/**
 * Draws content with a conversation docked at one side. Only CSS changes with the side, because moving an iframe in the
 * DOM would reload it.
 * @param {unknown} content
 * @param {string} side `left`, `right`, `bottom` or `hidden`; or `only`, for nothing but the conversation
 * @param {() => Markup} conversation
 */
export function docked(content, side, conversation) {
  const size = side === "bottom" ? loadPref("dockHeight", 280) : loadPref("dockWidth", 380);
  const drag = (/** @type {PointerEvent} */ event) => {
    const splitter = /** @type {HTMLElement} */ (event.currentTarget);
    const { left, right, bottom } = /** @type {HTMLElement} */ (splitter.parentElement).getBoundingClientRect();
    if (splitter.hasPointerCapture(event.pointerId))
      resize(
        side,
        side === "left" ? event.clientX - left : side === "right" ? right - event.clientX : bottom - event.clientY,
      );
  };
  const key = (/** @type {KeyboardEvent} */ { key }) =>
    key.startsWith("Arrow") &&
    resize(side, size + (["ArrowUp", side === "left" ? "ArrowRight" : "ArrowLeft"].includes(key) ? 20 : -20));
  return html`<div class="docked" data-side=${side} .style=${`--dock:${size}px`}>
    <div class="main">${side === "only" ? nothing : content}</div>
    <div
      class="splitter"
      role="separator"
      tabindex="0"
      aria-label="Size of the conversation"
      aria-orientation=${side === "bottom" ? "horizontal" : "vertical"}
      aria-valuenow=${size}
      aria-valuemin="200"
      aria-valuemax="2000"
      @pointerdown=${(/** @type {PointerEvent} */ event) => /** @type {HTMLElement} */ (event.currentTarget).setPointerCapture(event.pointerId)}
      @pointermove=${drag}
      @keydown=${key}
    ></div>
    ${when(side !== "hidden", conversation)}
  </div>`;
}
