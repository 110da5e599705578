import { call, serverEvents } from "./connection.js";
import { isRefusal, Unanswered } from "./errors.js";
import { store } from "./store.js";

/** This event among the server's carries the answer to each write that this page has made. */
export const WRITTEN = "wb-written";

/**
 * Holds the request ids of the writes that got no answer, by method and parameters. Once any write succeeds, the user
 * has either repeated them or moved on.
 *
 * @type {Map<string, string>}
 */
const unanswered = new Map();
let writesBegun = 0;

// A page on plain HTTP has no crypto.randomUUID.
const newRequestId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Calls a method that changes something. Repeating a write whose answer was lost sends the same `requestId`, so the
 * server carries it out only once.
 *
 * @template {string} M
 * @param {M} method @param {object} params
 * @returns {Promise<Answer<M>>}
 */
export async function write(method, params) {
  const key = JSON.stringify([method, params]);
  const requestId = unanswered.get(key) ?? newRequestId();
  writesBegun++;
  store.countPendingWrites(1);
  try {
    const answer = await call(method, { ...params, requestId });
    unanswered.clear();
    serverEvents.dispatchEvent(new CustomEvent(WRITTEN, { detail: answer }));
    return answer;
  } catch (error) {
    if (error instanceof Unanswered || isRefusal(error, "outcome_unknown")) unanswered.set(key, requestId);
    if (isRefusal(error, "answer_not_kept")) unanswered.delete(key);
    throw error;
  } finally {
    store.countPendingWrites(-1);
  }
}

/**
 * Drops the second click of a double click if the first one began a write, or if another control has taken the place
 * under the pointer, as Stop takes that of Start.
 */
export function guardAgainstDoubleClicks() {
  /** @type {{control?: Element | null, writesBegun?: number}} */
  let first = {};
  addEventListener(
    "click",
    (event) => {
      const control = event.target instanceof Element ? event.target.closest("button, a") : null;
      if (event.detail < 2) first = { control, writesBegun };
      else if (control && (control !== first.control || writesBegun !== first.writesBegun)) {
        event.preventDefault();
        event.stopPropagation();
      }
    },
    { capture: true },
  );
}
