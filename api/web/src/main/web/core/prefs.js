import { store } from "./store.js";

/**
 * What this browser remembers.
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(name, otherwise) {
  return JSON.parse(localStorage.getItem(`workboard.${name}`) ?? "null") ?? otherwise;
}

/** @param {string} name
 * @param {unknown} value */
export function remember(name, value) {
  localStorage.setItem(`workboard.${name}`, JSON.stringify(value));
  store.changed();
}

export function applyTheme() {
  document.documentElement.dataset.theme = recall("theme", "system");
}
