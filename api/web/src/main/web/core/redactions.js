import { withoutRedacted } from "../logic/redaction.js";
import { draftOf } from "../logic/draft.js";
import { draftNames, loadDraft, saveDraft } from "./drafts.js";
import { store } from "./store.js";

/** @typedef {typeof import("./connection.js").call} Call */

/** The position of the log up to which this tab knows of all redactions. It outlasts a reload, as drafts do. */
const KNOWN = "workboard.redactionsKnownTo";

/** Makes the page drop all that it has read, and takes the erased text out of its drafts. @param {Call} call @param {number} position */
export async function followRedaction(call, position) {
  store.noteRedaction();
  for (const name of draftNames().filter((each) => each.startsWith("card.") && each !== "card.new")) {
    const answer = await call("workboard.cards.get", { id: name.slice("card.".length) }).catch(() => undefined);
    const draft = loadDraft(name);
    if (answer && draft) saveDraft(name, { ...draft, ...withoutRedacted(draft, draftOf(answer.card)) });
  }
  sessionStorage.setItem(KNOWN, String(position));
}

/** Looks for a redaction that happened while the page was not connected. @param {Call} call */
export async function catchUpOnRedactions(call) {
  const known = sessionStorage.getItem(KNOWN);
  const { position } = await call("workboard.events.head");
  if (known !== null && Number(known) !== position) {
    // Where the log does not say for certain that there was none, the page acts as if there was one.
    const feed = await call("workboard.events.read", {
      afterPosition: Number(known),
      types: ["EventRedacted"],
      limit: 1,
    }).catch(() => undefined);
    if (!feed || feed.events.length || feed.hasMore || store.limited) return followRedaction(call, position);
  }
  sessionStorage.setItem(KNOWN, String(position));
}
