import { loadDraft, saveDraft } from "../core/drafts.js";
import { loadPref, savePref } from "../core/prefs.js";
import { store } from "../core/store.js";

/** This browser remembers its progress through this many reviews. */
const MOST_REVIEWS = 100;

/**
 * @typedef {object} Progress how far a person has got in reviewing a card
 * @property {number} round the latest that they have looked at
 * @property {number} [before] the one that they had looked at until then
 * @property {string[]} viewed marks of the files that they have ticked off
 */

/** @returns {Record<string, Progress>} */
const all = () => loadPref("reviews", {});

/** @param {string} id @param {Progress} progress */
function save(id, progress) {
  const others = Object.entries(all()).filter(([other]) => other !== id);
  savePref("reviews", Object.fromEntries([...others.slice(1 - MOST_REVIEWS), [id, progress]]));
}

/** Returns the round that the person had looked at before this one. @param {string} id @param {number} round */
export function roundSeenBefore(id, round) {
  const known = all()[id];
  return known && known.round < round ? known.round : known?.before;
}

/** @param {string} id @param {number} round */
export function noteSeen(id, round) {
  const known = all()[id];
  if (known?.round !== round) save(id, { round, before: roundSeenBefore(id, round), viewed: known?.viewed ?? [] });
}

/** @param {string} id @returns {string[]} */
export const viewedFiles = (id) => all()[id]?.viewed ?? [];

/** @param {string} id @param {string} mark */
export function toggleViewed(id, mark) {
  const known = all()[id] ?? { round: 0, viewed: [] };
  save(id, {
    ...known,
    viewed: known.viewed.includes(mark) ? known.viewed.filter((other) => other !== mark) : [...known.viewed, mark],
  });
}

/** Returns the comments on a commit's lines that are not sent yet. @param {string} commit @returns {LineComment[]} */
export const lineDrafts = (commit) => loadDraft(`lines.${commit}`) ?? [];

/** @param {string} commit @param {LineComment[]} comments */
export function saveLineDrafts(commit, comments) {
  saveDraft(`lines.${commit}`, comments.length && comments);
  store.changed();
}
