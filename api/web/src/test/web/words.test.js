import assert from "node:assert/strict";
import { test } from "node:test";
import { parentsFirst } from "../../main/web/logic/card-lists.js";
import { moveInWords } from "../../main/web/logic/changes.js";
import { withoutRedacted } from "../../main/web/logic/redaction.js";
import { noteTitles, refusalInWords } from "../../main/web/logic/refusals.js";

const ID = "0f0e0d0c-0000-4000-8000-000000000001";

test("a refusal names cards by their titles and fields by their labels", () => {
  noteTitles([{ id: ID, title: "Pay" }]);
  assert.equal(refusalInWords("parent_not_done", `It waits for ${ID}.`), "It waits for “Pay”.");
  assert.equal(refusalInWords("status", `"Pay" (${ID}) is done.`), '"Pay" is done.');
  assert.equal(refusalInWords("scheduled", "Clear scheduledAt."), "Clear “Not before”.");
  assert.doesNotMatch(refusalInWords("missing_scope", "missing scope: operator.approvals"), /operator/);
});

test("a move is worded from its answer", () => {
  const card = { title: "Pay", status: "todo" };
  assert.match(moveInWords(card, "triage", { ...card, status: "ready" }), /is in Ready, not Triage/);
});

test("redacted text leaves a form, and what was typed around it stays", () => {
  const clean = (typed, notes) =>
    withoutRedacted({ before: { notes: "a s3cret b" }, typed: { notes: typed } }, { notes });
  assert.equal(clean("a s3cret b, and s3cret", "a [redacted] b").typed.notes, "a [redacted] b, and [redacted]");
  assert.equal(clean("a s3cret b, more", "other [redacted]").typed.notes, "other [redacted]");
  assert.equal(clean("a s3cret b, more", "[redacted]").typed.notes, "[redacted], more");
  assert.equal(clean("mine", "theirs").typed.notes, "mine");
});

test("parents are moved before their children", () => {
  const child = { id: "child", metadata: { links: [{ type: "parent", targetCardId: "parent" }] } };
  assert.deepEqual(
    parentsFirst([child, { id: "parent" }]).map(({ id }) => id),
    ["parent", "child"],
  );
});
