import { call, serverEvents } from "./connection.js";
import { loadDraft, saveDraft } from "./drafts.js";
import { isRefusal, Unanswered } from "./errors.js";
import { store } from "./store.js";

/** This event among the server's carries the answer to each write that this page has made. */
export const WRITTEN = "wb-written";

/** A write with one of these parameters carries a draft, which the user may send again much later. */
const TYPED = ["title", "body", "message", "answer", "comment", "ops"];

/**
 * Returns the request ids of the writes that have got no answer, by a digest of their method and parameters. They are kept
 * with the drafts, and so outlast a reload.
 * @returns {Record<string, {requestId: string, typed: boolean}>}
 */
const unanswered = () => loadDraft("requests") ?? {};

/** @param {(key: string, typed: boolean) => boolean} settled */
const forget = (settled) =>
  saveDraft(
    "requests",
    Object.fromEntries(Object.entries(unanswered()).filter(([key, { typed }]) => !settled(key, typed))),
  );

/** This keeps no text, which might be redacted later. @param {string} text */
const digest = (text) =>
  `${text.length}-${[...text].reduce((sum, letter) => (Math.imul(sum, 131) + letter.charCodeAt(0)) | 0, 7)}`;

/** The request ids that are on their way. @type {Set<string>} */
const inFlight = new Set();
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
  const key = digest(JSON.stringify([method, params]));
  const earlier = unanswered()[key]?.requestId;
  const requestId = earlier && !inFlight.has(earlier) ? earlier : newRequestId();
  saveDraft("requests", { ...unanswered(), [key]: { requestId, typed: TYPED.some((name) => name in params) } });
  inFlight.add(requestId);
  writesBegun++;
  store.countPendingWrites(1);
  try {
    const answer = await call(method, { ...params, requestId });
    // The user has moved on from a click that got no answer, so the same click would be a new write.
    forget((other, typed) => other === key || !typed);
    serverEvents.dispatchEvent(new CustomEvent(WRITTEN, { detail: answer }));
    return answer;
  } catch (error) {
    const mayBeDone = error instanceof Unanswered || isRefusal(error, "outcome_unknown") || requestId === earlier;
    if (!mayBeDone || isRefusal(error, "answer_not_kept") || isRefusal(error, "request_id_reused"))
      forget((other) => other === key);
    throw error;
  } finally {
    inFlight.delete(requestId);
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
