import { toAddress, toRoute } from "../logic/address.js";
import { store } from "./store.js";

/**
 * Returns the address of the present page, with some parts of its route changed.
 * @param {Route} change
 */
export const hrefWith = (change) => toAddress({ ...store.route, ...change });

/**
 * @param {string} address
 * @param {boolean} [replace] whether Back should skip the present address
 */
export function navigate(address, replace = false) {
  history[replace ? "replaceState" : "pushState"](null, "", address);
  readAddress();
}

/**
 * Changes parts of the route, such as a filter, without adding an entry to the browser's history.
 * @param {Route} change
 */
export const replaceRoute = (change) => navigate(hrefWith(change), true);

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
      navigate(link.href);
    }
  });
  readAddress();
}
