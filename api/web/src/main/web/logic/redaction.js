const PLACEHOLDER = "[redacted]";

/**
 * Finds what was erased, by comparing a text with what it is now.
 * @param {string} before @param {string} now
 * @returns {string[] | undefined} nothing if the text has also changed in other ways
 */
function erasedFrom(before, now) {
  const [first, ...kept] = now.split(PLACEHOLDER);
  if (!before.startsWith(first)) return undefined;
  const erased = [];
  let at = first.length;
  for (const [index, piece] of kept.entries()) {
    const end = index === kept.length - 1 ? before.length - piece.length : before.indexOf(piece, at + 1);
    if (end <= at || !before.startsWith(piece, end)) return undefined;
    erased.push(before.slice(at, end));
    at = end + piece.length;
  }
  return erased;
}

/**
 * Takes text that was redacted out of a form's values, so that it is neither shown nor saved again. A field in which that
 * text cannot be told from what the user typed gets the card's value.
 * @template {Record<string, string>} Values
 * @param {{before: Values, typed: Values}} form what the form began with, and what it holds
 * @param {Record<string, string>} latest what the card holds now
 * @returns {{before: Values, typed: Values}}
 */
export function withoutRedacted({ before, typed }, latest) {
  const count = (/** @type {string} */ text) => text.split(PLACEHOLDER).length;
  /** @type {Record<string, string>[]} */
  const [began, holds] = [{ ...before }, { ...typed }];
  for (const name of Object.keys(before).filter((each) => count(latest[each]) > count(before[each]))) {
    const erased = erasedFrom(before[name], latest[name]);
    const cleaned = erased?.reduce((text, secret) => text.replaceAll(secret, PLACEHOLDER), typed[name]);
    holds[name] = cleaned?.includes(PLACEHOLDER) ? cleaned : latest[name];
    began[name] = latest[name];
  }
  return { before: /** @type {Values} */ (began), typed: /** @type {Values} */ (holds) };
}
