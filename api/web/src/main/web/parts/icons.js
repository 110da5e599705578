import { html } from "lit";

const PATHS = {
  archive: "M2 3h12v3H2zM3 6v7h10V6M6.5 9h3",
  back: "M10 3 5 8l5 5",
  board: "M2.5 2.5h11v11h-11zM6.2 2.5v11M9.8 2.5v11",
  chat: "M2.5 3h11v8H7l-3 2.5V11H2.5z",
  check: "m3 8.5 3.2 3L13 4.5",
  clock: "M8 14A6 6 0 1 0 8 2a6 6 0 0 0 0 12zM8 5v3l2 1.5",
  close: "m4 4 8 8M12 4l-8 8",
  down: "m4 6 4 4 4-4",
  download: "M8 2v8M4.5 7 8 10.5 11.5 7M3 13.5h10",
  edit: "m3 13 .7-3L11 2.7 13.3 5 6 12.3z",
  forward: "m6 3 5 5-5 5",
  grid: "M2.5 2.5h4.5v4.5H2.5zM9 2.5h4.5v4.5H9zM2.5 9h4.5v4.5H2.5zM9 9h4.5v4.5H9z",
  high: "m4 10 4-4 4 4",
  server: "M2 3h12v4H2zM2 9h12v4H2zM4.5 5h.01M4.5 11h.01",
  inbox: "M2 9l2-6h8l2 6v4H2zM2 9h3.5l1 1.5h3l1-1.5H14",
  lock: "M3.5 7h9v6.5h-9zM5.5 7V5a2.5 2.5 0 0 1 5 0v2",
  low: "m4 6 4 4 4-4",
  menu: "M2.5 4h11M2.5 8h11M2.5 12h11",
  more: "M3 8h.5M7.75 8h.5M12.5 8h.5",
  move: "M5 5 2 8l3 3M11 5l3 3-3 3M2 8h12",
  pin: "M6 2h4v4l2 3H4l2-3zM8 9v5",
  play: "M4.5 2.8v10.4L13 8z",
  plus: "M8 3v10M3 8h10",
  pulse: "M1.5 8h3L6.5 3l3 10 2-5h3",
  refresh: "M13 8a5 5 0 1 1-1.6-3.7M13 2v3h-3",
  search: "M7 12A5 5 0 1 0 7 2a5 5 0 0 0 0 10zM10.7 10.7 14 14",
  stop: "M4 4h8v8H4z",
  theme: "M8 14A6 6 0 1 0 8 2a6 6 0 0 0 0 12zM8 2v12M8 5h3M8 8h5M8 11h3",
  up: "m4 10 4-4 4 4",
  urgent: "m4 8 4-4 4 4M4 12.5l4-4 4 4",
  warning: "M8 2.3 14.3 13H1.7zM8 6.5v3M8 11.2v.1",
  zap: "M9 1.5 3.5 9H8l-1 5.5L12.5 7H8z",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export const icon = (name) =>
  html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;

/**
 * @param {Icon} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} action
 */
export const iconButton = (name, label, action) =>
  html`<button type="button" class="quiet square" aria-label=${label} title=${label} @click=${action}>
    ${icon(name)}
  </button>`;
