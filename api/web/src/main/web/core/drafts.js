// A draft is text that was typed and not yet sent. It lasts as long as the browser's tab, also across a reload.
const PREFIX = "workboard.draft.";

/** @param {string} name @returns {any} */
export const loadDraft = (name) => JSON.parse(sessionStorage.getItem(PREFIX + name) ?? "null") ?? undefined;

/** @param {string} name @param {unknown} draft an empty or undefined one is removed */
export function saveDraft(name, draft) {
  if (draft) sessionStorage.setItem(PREFIX + name, JSON.stringify(draft));
  else sessionStorage.removeItem(PREFIX + name);
}

export function forgetDrafts() {
  for (const key of Object.keys(sessionStorage)) if (key.startsWith(PREFIX)) sessionStorage.removeItem(key);
}
