import { toAddress, toRoute } from "../logic/address.js";
import { store } from "./store.js";

/** The address of the present page, with some of its parts changed.
 * @param {Route} change */
export const hrefWith = (change) => toAddress({ ...store.route, ...change });

/**
 * @param {string} address
 * @param {boolean} [replace] whether Back should skip the present address
 */
export function go(address, replace = false) {
  history[replace ? "replaceState" : "pushState"](null, "", address);
  readAddress();
}

/** For filters and the like, which are not worth a step in the browser's history.
 * @param {Route} change */
export const refine = (change) => go(hrefWith(change), true);

function readAddress() {
  store.route = toRoute(new URL(location.href));
  if (new URLSearchParams(location.search).has("board")) history.replaceState(null, "", toAddress(store.route));
  store.changed();
}

export function followAddress() {
  window.addEventListener("popstate", readAddress);
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const plain = !(event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey);
    if (plain && link?.getAttribute("href")?.startsWith("/")) {
      event.preventDefault();
      go(link.href);
    }
  });
  readAddress();
}
