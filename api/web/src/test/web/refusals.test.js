import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { refusalInWords } from "../../main/web/logic/refusals.js";

const top = new URL("../../../../../", import.meta.url);
const modules = [
  "command-side",
  "query-side",
  ...readdirSync(new URL("api/", top), { withFileTypes: true })
    .filter(({ name }) => existsSync(new URL(`api/${name}/src/`, top)))
    .map(({ name }) => `api/${name}`),
];
const sources = modules.flatMap((module) => {
  const folder = new URL(`${module}/src/`, top);
  return readdirSync(folder, { recursive: true })
    .filter((path) => /^main\/.*\.java$/.test(path))
    .map((path) => readFileSync(new URL(path, folder), "utf8"));
});

/** Returns the fixed text of each message that the server gives with a reason. */
const messagesFor = (reason) =>
  sources.flatMap((source) =>
    [
      ...source.matchAll(new RegExp(`Reason\\.${reason},\\s*(?:"[\\w.]+",)?((?:"(?:[^"\\\\]|\\\\.)*"|[^";])*);`, "g")),
    ].map(([, rest]) => [...rest.matchAll(/"((?:[^"\\]|\\.)*)"/g)].map(([, text]) => text).join("…")),
  );

test("no refusal of the server reaches a person with a program's name for something", () => {
  const list = sources.find((source) => source.includes("class Refusal ")).match(/enum Reason \{([^}]*)\}/)[1];
  const reasons = list.match(/^\s*[A-Z_]+(?=,?$)/gm).map((name) => name.trim());
  assert.ok(reasons.length > 100);

  const said = reasons.flatMap((reason) =>
    messagesFor(reason).map((message) => [reason, refusalInWords(reason.toLowerCase(), message)]),
  );
  assert.ok(said.length > reasons.length);
  assert.deepEqual(
    said.filter(([, words]) =>
      /\b[a-z]+[A-Z]|\b[a-z]+_[a-z]|\b(operator|cards|boards|budget|scope|policy|plans|orchestration)\.[a-z]/.test(
        words,
      ),
    ),
    [],
  );
});
