import { html, nothing } from "lit";
import { store } from "../core/store.js";
import { messageOf } from "../logic/words.js";
import { when } from "./markup.js";
import { iconButton } from "./icons.js";

/** @type {{text: string, failed: boolean, href?: string, undo?: () => Promise<unknown>}[]} */
let shown = [];

/**
 * @param {string} text
 * @param {{failed?: boolean, href?: string, undo?: () => Promise<unknown>}} [options]
 */
export function toast(text, { failed = false, href, undo } = {}) {
  const entry = { text, failed, href, undo };
  shown = [...shown.filter((old) => old.failed && old.text !== text).slice(-2), entry];
  store.changed();
  setTimeout(() => dismiss(entry), failed || href || undo ? 12_000 : 5000);
}

/** @param {(typeof shown)[number]} entry */
function dismiss(entry) {
  shown = shown.filter((other) => other !== entry);
  store.changed();
}

/**
 * Runs an action that the user asked for, and shows a toast if it fails.
 * @param {() => Promise<unknown>} action
 */
export const runAction = (action) => action().catch((error) => toast(messageOf(error), { failed: true }));

export function undoLatest() {
  const entry = shown.findLast(({ undo }) => undo);
  if (!entry?.undo) return;
  dismiss(entry);
  runAction(entry.undo);
}

export const toasts = () =>
  html`<div class="toasts" role="status">
    ${shown.map((entry) => html`<div class="toast" data-tone=${entry.failed ? "danger" : nothing}><span>${entry.text}</span>${when(entry.href, () => html`<a href=${entry.href} @click=${() => dismiss(entry)}>Open</a>`)}${when(entry.undo, () => html`<button class="quiet" @click=${undoLatest}>Undo</button>`)}${iconButton("close", "Dismiss", () => dismiss(entry))}</div>`)}
  </div>`;
