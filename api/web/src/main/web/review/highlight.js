import { html } from "lit";

/** Maps a file's ending to Prism's grammar for it, after the grammars that it builds on. @type {Record<string, string[]>} */
const GRAMMARS = Object.fromEntries(
  Object.entries({
    "js mjs cjs jsx": "clike javascript",
    "ts tsx": "clike javascript typescript",
    java: "clike java",
    "kt kts": "clike kotlin",
    "c h": "clike c",
    "cc cpp hpp": "clike c cpp",
    cs: "clike csharp",
    go: "clike go",
    rb: "clike ruby",
    rs: "rust",
    py: "python",
    swift: "swift",
    "sh bash": "bash",
    sql: "sql",
    json: "json",
    "yaml yml": "yaml",
    toml: "toml",
    css: "css",
    "html xml svg vue": "markup",
  }).flatMap(([endings, grammars]) => endings.split(" ").map((ending) => [ending, grammars.split(" ")])),
);

/** A longer line is left plain, since some grammars are slow on one. */
const LONGEST_LINE = 500;

/** @typedef {string | {type: string, content: Token | Token[]}} Token */

/** Prism only divides the text into tokens. It makes no HTML, so the text stays text. @param {Token | Token[]} token @returns {unknown} */
const draw = (token) =>
  Array.isArray(token)
    ? token.map(draw)
    : typeof token === "string"
      ? token
      : html`<span data-token=${token.type}>${draw(token.content)}</span>`;

/** Loads the grammar for a file, and returns a function that colours one of its lines. @param {string} path */
export async function highlighterFor(path) {
  const ending = path.slice(path.lastIndexOf(".") + 1).toLowerCase();
  const grammars = Object.hasOwn(GRAMMARS, ending) ? GRAMMARS[ending] : [];
  const page = /** @type {any} */ (window);
  page.Prism ??= { manual: true };
  for (const name of ["core", ...grammars]) await import(`prism/prism-${name}.min.js`);
  const grammar = page.Prism.languages[grammars.at(-1) ?? ""];
  return (/** @type {string} */ line) =>
    grammar && line.length <= LONGEST_LINE ? draw(page.Prism.tokenize(line, grammar)) : line;
}
