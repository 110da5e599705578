const PARAMETERS = /** @type {const} */ ([
  "session",
  "tab",
  "view",
  "q",
  "agent",
  "priority",
  "label",
  "whole",
  "attention",
  "archived",
  "actor",
  "type",
  "heartbeats",
  "days",
  "at",
  "card",
]);

/** @param {URL} url
 * @returns {Route} */
export function toRoute(url) {
  /** @type {Route} */
  const route = {};
  const boardId = url.pathname.split("/")[2] || url.searchParams.get("board");
  if (boardId) route.boardId = boardId.toLowerCase();
  for (const name of PARAMETERS) {
    const value = url.searchParams.get(name);
    if (value) route[name] = value;
  }
  if (!/^\d+$/.test(route.at ?? "")) delete route.at;
  return route;
}

/** @param {Route} route */
export function toAddress(route) {
  const query = new URLSearchParams(PARAMETERS.flatMap((name) => (route[name] ? [[name, route[name]]] : [])));
  return `/workboard${route.boardId ? `/${encodeURIComponent(route.boardId)}` : ""}${query.size ? `?${query}` : ""}`;
}

/**
 * Returns the address if its scheme is http, https or mailto, none of which can run a script.
 * @param {string | undefined} text
 */
export function safeUrl(text) {
  const url = URL.canParse(text ?? "") ? new URL(text ?? "") : undefined;
  return url && ["http:", "https:", "mailto:"].includes(url.protocol) ? url.href : undefined;
}

/**
 * Reads the token from an address's fragment. A plus sign and a stray percent sign stand for themselves.
 *
 * @param {string} fragment
 */
export const tokenIn = (fragment) =>
  new URLSearchParams(fragment.slice(1).replace(/[+&]/g, encodeURIComponent)).get("token") ?? "";
