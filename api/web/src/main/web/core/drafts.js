// A draft is text that was typed and not yet sent. It lasts as long as the browser's tab, also across a reload.
const PREFIX = "workboard.draft.";

/** @param {string} name @returns {any} */
export const loadDraft = (name) => JSON.parse(sessionStorage.getItem(PREFIX + name) ?? "null") ?? undefined;

/** @param {string} name @param {unknown} draft an empty or undefined one is removed */
export function saveDraft(name, draft) {
  if (draft) sessionStorage.setItem(PREFIX + name, JSON.stringify(draft));
  else sessionStorage.removeItem(PREFIX + name);
}

export const draftNames = () =>
  Object.keys(sessionStorage).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));

export function forgetDrafts() {
  for (const name of draftNames()) saveDraft(name, undefined);
}

/** Drafts belong to one person, so they are forgotten when somebody else signs in. @param {string} person */
export function claimDrafts(person) {
  if (loadDraft("owner") !== person) forgetDrafts();
  saveDraft("owner", person);
}
