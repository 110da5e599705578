import assert from "node:assert/strict";
import { test } from "node:test";
import { policyPatch } from "../../main/web/logic/boards.js";
import { costInWords, dollars, stepsOf } from "../../main/web/logic/usage.js";

test("no cost reads as nothing unless it is nothing", () => {
  assert.deepEqual([0, 0.0045, 0.02, 0.012, 0.5, 1234.5].map(dollars), [
    "$0.00",
    "$0.0045",
    "$0.02",
    "$0.012",
    "$0.50",
    "$1,234.50",
  ]);
  const tokens = { inputTokens: 10, outputTokens: 1 };
  assert.equal(costInWords({ ...tokens, estimatedUsd: 0.5 }), "$0.50 estimated");
  assert.equal(costInWords({ ...tokens, costUsd: 1, estimatedUsd: 0.5 }), "$1.50 estimated");
});

test("results go to their calls in order", () => {
  const entries = [
    ["tool", "a"],
    ["tool", "b"],
    ["result", "1"],
    ["error", "2"],
    ["message", "Done."],
  ];
  const steps = stepsOf(entries.map(([kind, text]) => ({ kind, text })));
  assert.deepEqual(
    steps.map(({ text, result }) => [text, result?.text]),
    [
      ["a", "1"],
      ["b", "2"],
      ["Done.", undefined],
    ],
  );
});

test("a policy's form sends what changed, and clears what was emptied", () => {
  const before = { attempts: "3", backoffSeconds: "30", cardUsd: "5", dayUsd: "20" };
  assert.deepEqual(policyPatch(before, { ...before, attempts: "", cardUsd: "", dayUsd: "0.5" }), {
    retry: null,
    budget: { cardUsd: null, dayUsd: 0.5 },
  });
});

test("calls that run side by side each get their own result", () => {
  const steps = stepsOf([
    { kind: "tool", text: "slow", callId: 1 },
    { kind: "tool", text: "quick", callId: 2 },
    { kind: "result", text: "of quick", callId: 2 },
    { kind: "error", text: "of slow", callId: 1 },
  ]);
  assert.deepEqual(
    steps.map(({ result }) => result?.text),
    ["of slow", "of quick"],
  );
});
