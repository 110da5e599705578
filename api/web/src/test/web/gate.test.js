import assert from "node:assert/strict";
import { test } from "node:test";
import { flagsByKind, isWorthRechecking, outcomeOf } from "../../main/web/logic/gate.js";

test("a run that fails on purpose is not shown as the change's failure", () => {
  const tone = (name, exitCode, flaky) => outcomeOf({ name, exitCode, flaky })[1];
  assert.equal(tone("test", 1), "danger");
  assert.equal(tone("test", 0, true), "warn");
  assert.equal(tone("test (the branch's tests)", 1), "warn");
  assert.equal(tone("test (new tests, without the change)", 1), "done");
});

test("flags are grouped by kind, and an unknown kind still has a title", () => {
  const flags = ["leftover", "brand_new", "leftover"].map((kind, index) => ({ kind, subject: `f${index}` }));
  assert.deepEqual(flagsByKind({ flags }), [
    { title: "Files that look like leftovers", subjects: ["f0", "f2"] },
    { title: "Brand new", subjects: ["f1"] },
  ]);
});

test("a recheck is offered only for a commit that stands still", () => {
  const offered = (status, change) =>
    isWorthRechecking({ status, change: { commit: "c0ffee", checks: [], approvals: [], ...change } });
  const failed = { state: "returned", returns: [{ cause: "check_failed" }] };
  assert.equal(offered("review", { state: "in_review" }), true);
  assert.equal(offered("review", { state: "checking", obstacle: "The branch is red." }), true);
  assert.equal(offered("blocked", failed), true);
  assert.equal(offered("running", failed), false);
  assert.equal(offered("review", { state: "checking" }), false);
  assert.equal(offered("review", { state: "in_review", flags: [{ kind: "secret" }] }), false);
  assert.equal(offered("done", { state: "landed" }), false);
});
