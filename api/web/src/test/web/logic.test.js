import assert from "node:assert/strict";
import { test } from "node:test";
import { safeUrl, toAddress, toRoute } from "../../main/web/logic/address.js";
import { boardName, filtered, NOBODY, whyNoStart } from "../../main/web/logic/cards.js";
import { draftOf, patchOf } from "../../main/web/logic/draft.js";
import { family } from "../../main/web/logic/graph.js";
import { anchorForStep, placedBefore, positionsFor } from "../../main/web/logic/ordering.js";
import { ticksUpTo } from "../../main/web/logic/scale.js";
import { dateTime, localTime, relativeTime } from "../../main/web/logic/words.js";

const card = (id, more) => ({ id, title: id, status: "todo", priority: "normal", labels: [], ...more });

test("an address survives the round trip, and the old board parameter is understood", () => {
  const route = { boardId: "ops", q: "a&b #c", agent: NOBODY, at: "0", card: "7" };
  assert.deepEqual(toRoute(new URL(toAddress(route), "http://localhost")), route);
  assert.equal(
    toAddress(toRoute(new URL("http://localhost/workboard?board=Ops&label=x&at=soon"))),
    "/workboard/ops?label=x",
  );
});

test("only web and mail addresses become links", () => {
  for (const url of ["javascript:alert(1)", " JaVa\tScript:alert(1)", "data:text/html,x", "/workboard", undefined])
    assert.equal(safeUrl(url), undefined);
  assert.equal(safeUrl("https://example.com/a"), "https://example.com/a");
});

test("in the past, filters combine, and search ignores case and accents", () => {
  const cards = [
    card("Café menu", { agentId: "a" }),
    card("cafe", { status: "blocked" }),
    card("old café", { metadata: { archivedAt: 1 } }),
  ];
  const ids = (filters) => filtered(cards, filters).map(({ id }) => id);
  assert.deepEqual(ids({ q: "CAFE" }), ["Café menu", "cafe"]);
  assert.deepEqual(ids({ q: "café", agent: NOBODY, archived: "1" }), ["cafe", "old café"]);
  assert.deepEqual(ids({ attention: "1" }), ["cafe"]);
});

test("a card lands where it was dropped, however crowded the positions are", () => {
  for (const positions of [
    [1000, 2000, 3000],
    [0, 0, 0],
    [0, 1, 2],
    [5, 5, 6],
    [0, 1, 9],
  ]) {
    const column = positions.map((position, index) => ({ id: "abc"[index], position }));
    for (const id of "abcx") {
      for (const before of [..."abc", undefined].filter((other) => other !== id)) {
        const moves = positionsFor(column, id, before);
        const after = [...new Map([...column, ...moves].map((each) => [each.id, each.position]))].sort(
          (a, b) => a[1] - b[1],
        );
        assert.deepEqual(
          after.map(([each]) => each),
          placedBefore([..."abc"], id, before),
        );
        assert.ok(moves.every(({ position }) => Number.isInteger(position) && position >= 0));
      }
    }
  }
  assert.deepEqual(
    [anchorForStep([..."abc"], "a", -1), anchorForStep([..."abc"], "a", 1), anchorForStep([..."abc"], "b", 1)],
    [null, "c", undefined],
  );
});

test("a patch holds only what was changed", () => {
  const before = draftOf(
    card("a", { notes: "Old", sessionKey: "s", metadata: { automation: { scheduledAt: 1e12 + 1234 } } }),
  );
  assert.deepEqual(patchOf(before, { ...before }), {});
  assert.deepEqual(patchOf(before, { ...before, notes: "", maxRetries: "2", sessionKey: "" }), {
    notes: null,
    maxRetries: 2,
    sessionKey: null,
    execution: null,
    runId: null,
  });
});

test("Start waits for a run, a session or a task that is active or unresolved", () => {
  assert.equal(whyNoStart(card("a"), "idle"), "");
  assert.equal(whyNoStart(card("a", { taskId: "APP-7" })), "");
  assert.equal(whyNoStart(card("a", { taskId: "t", metadata: { attempts: [{ endedAt: 1 }] } })), "");
  for (const [more, state] of [
    [{ metadata: { claim: {} } }],
    [{ taskId: "t", runId: "r" }],
    [{}, "running"],
    [{}, "unknown"],
    [{}, "ambiguous"],
  ])
    assert.notEqual(whyNoStart(card("a", more), state), "");
});

test("in a family, a parent is above its child even with a shortcut between them", () => {
  const parents = { b: ["a"], c: ["a", "b"], d: ["c"] };
  const next = (id, type) =>
    type === "parent" ? (parents[id] ?? []) : Object.keys(parents).filter((child) => parents[child].includes(id));
  assert.deepEqual(family("c", next, 2).rows, [["a"], ["b"], ["c"], ["d"]]);
  assert.equal(family("c", next, 2).edges.length, 4);
});

test("names, times and axes read well at their edges", () => {
  const boards = [
    { id: "a", name: "Plan" },
    { id: "b", name: "Plan", kind: "sessions" },
  ];
  assert.deepEqual(
    boards.map((board) => boardName(board, boards)),
    ["Plan (cards)", "Plan (sessions)"],
  );
  assert.deepEqual(
    [relativeTime(0, 90_000), relativeTime(7_200_000, 0), localTime(undefined), dateTime(9e15)],
    ["1m ago", "in 2h", "", "9000000000000000"],
  );
  assert.deepEqual(
    [ticksUpTo(0), ticksUpTo(17)],
    [
      [0, 1],
      [0, 5, 10, 15, 20],
    ],
  );
});
