import { store } from "./store.js";

/**
 * Reads a preference from this browser's local storage.
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function loadPref(name, otherwise) {
  return JSON.parse(localStorage.getItem(`workboard.${name}`) ?? "null") ?? otherwise;
}

/** @param {string} name
 * @param {unknown} value */
export function savePref(name, value) {
  localStorage.setItem(`workboard.${name}`, JSON.stringify(value));
  store.changed();
}

export function applyTheme() {
  document.documentElement.dataset.theme = loadPref("theme", "system");
}
