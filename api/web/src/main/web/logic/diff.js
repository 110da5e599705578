/** @typedef {{kind: "hunk" | "added" | "removed" | "same" | "note", text: string, before?: number, after?: number}} DiffLine */

/** Of a file's header, only an unusual mode is worth showing. @param {string} line @returns {DiffLine[]} */
const modeNote = (line) =>
  /^(new|old|deleted) (file )?mode /.test(line) && !line.endsWith("file mode 100644")
    ? [{ kind: "note", text: line }]
    : [];

/** Reads one file's part of a unified diff, and numbers its lines. @param {string} patch @returns {DiffLine[]} */
export function linesOf(patch) {
  let [before, after] = [0, 0];
  let inHunk = false;
  return patch.split("\n").flatMap((line) => {
    const hunk = /^@@ -(\d+)(?:,\d+)? \+(\d+)/.exec(line);
    const text = line.slice(1);
    if (hunk) [before, after] = [Number(hunk[1]), Number(hunk[2])];
    inHunk = Boolean(hunk) || (inHunk && !line.startsWith("diff "));
    /** @type {DiffLine[]} */
    const read = [];
    if (hunk) read.push({ kind: "hunk", text: line });
    else if (!inHunk) read.push(...modeNote(line));
    else if (line[0] === "+") read.push({ kind: "added", text, after: after++ });
    else if (line[0] === "-") read.push({ kind: "removed", text, before: before++ });
    else if (line[0] === " ") read.push({ kind: "same", text, before: before++, after: after++ });
    else if (line) read.push({ kind: "note", text });
    return read;
  });
}

/** Shows the characters that reorder or hide text, with which code can read otherwise than it runs. @param {string} text */
export const withHiddenShown = (text) =>
  text.replace(
    /[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]/g,
    (mark) => `⟨U+${mark.charCodeAt(0).toString(16).toUpperCase()}⟩`,
  );

/** Puts each run of removed lines beside the added ones that follow it. @param {DiffLine[]} lines */
export function sideBySide(lines) {
  /** @type {(DiffLine | undefined)[][]} */
  const pairs = [];
  let unmatched = 0;
  for (const line of lines) {
    if (line.kind === "added" && unmatched) pairs[pairs.length - unmatched--][1] = line;
    else if (line.kind === "added") pairs.push([undefined, line]);
    else {
      pairs.push([line, line.kind === "removed" ? undefined : line]);
      unmatched = line.kind === "removed" ? unmatched + 1 : 0;
    }
  }
  return pairs;
}

/** Returns a short mark that changes with a text, so that a file which was viewed is new again when it changes. @param {string} text */
export function markOf(text) {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return `${text.length}.${hash}`;
}
