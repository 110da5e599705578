import { html, nothing, render } from "lit";
import { store } from "../core/store.js";
import { runAction } from "./toasts.js";

/** @typedef {{label: string, action: () => unknown, danger?: boolean} | false | undefined} MenuItem */

/**
 * Opens a menu below the element that is handling the event.
 * @param {Event} event
 * @param {MenuItem[]} items
 */
export function openMenu(event, items) {
  event.preventDefault();
  const anchor = /** @type {HTMLElement} */ (event.currentTarget);
  // The browser would dismiss an automatic popover when the right button that opened it is released.
  const menu = Object.assign(document.createElement("div"), { className: "menu", popover: "manual", role: "menu" });
  const listening = new AbortController();
  const close = () => {
    listening.abort();
    menu.remove();
  };
  const choose = (/** @type {() => unknown} */ action) => {
    close();
    anchor.focus();
    runAction(async () => action());
  };
  render(
    items.map((item) =>
      item
        ? html`<button
            role="menuitem"
            data-tone=${item.danger ? "danger" : nothing}
            @click=${() => choose(item.action)}
          >
            ${item.label}
          </button>`
        : nothing,
    ),
    menu,
  );
  const buttons = [...menu.querySelectorAll("button")];
  const { signal } = listening;
  addEventListener("pointerdown", (press) => press.composedPath().includes(menu) || close(), { capture: true, signal });
  addEventListener("blur", close, { signal });
  store.addEventListener("change", () => store.connectionState === "signed-out" && close(), { signal });
  menu.addEventListener("keydown", (key) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[key.key];
    if (step)
      buttons.at((buttons.findIndex((button) => button === document.activeElement) + step) % buttons.length)?.focus();
    else if (key.key === "Escape" || key.key === "Tab") choose(() => {});
    else return;
    key.preventDefault();
    key.stopPropagation();
  });
  document.body.append(menu);
  menu.showPopover();
  const { left, bottom } = anchor.getBoundingClientRect();
  menu.style.left = `${Math.max(8, Math.min(left, innerWidth - menu.offsetWidth - 8))}px`;
  menu.style.top = `${Math.max(8, Math.min(bottom + 4, innerHeight - menu.offsetHeight - 8))}px`;
  buttons[0]?.focus();
}
