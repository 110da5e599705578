import assert from "node:assert/strict";
import { test } from "node:test";
import { tokenIn } from "../../main/web/logic/address.js";
import { boardPatch, freeIds } from "../../main/web/logic/boards.js";
import { filtered, parentsElsewhere } from "../../main/web/logic/cards.js";
import { canMoveBack, hasChanged, hasMovedOn } from "../../main/web/logic/changes.js";
import { linesOf, withHiddenShown } from "../../main/web/logic/diff.js";
import { formatDuration, withoutEscapes, withoutParameterPath } from "../../main/web/logic/words.js";

const card = (more) => ({
  id: "1db2c3d4-aaaa-4bbb-8ccc-0123456789ab",
  title: "Task",
  status: "ready",
  priority: "normal",
  labels: [],
  ...more,
});
const claimed = (claim) =>
  card({ status: "running", metadata: { claim: { claimedAt: 1, lastHeartbeatAt: 1, ...claim } } });

test("a search matches an id only from its start, at eight characters or more", () => {
  const matches = (q) => filtered([card()], { q }, {}).length;
  assert.deepEqual(["db", "1db2c3d", "0123456789ab", "1DB2C3D4", "1db2c3d4-aa"].map(matches), [0, 0, 0, 1, 1]);
});

test("a heartbeat is no change, and a new claim or an edit is one", () => {
  assert.equal(hasChanged(claimed(), { ...claimed({ lastHeartbeatAt: 9 }), updatedAt: 9 }), false);
  assert.equal(hasMovedOn(claimed(), claimed({ claimedAt: 9 })), true);
  assert.equal(hasMovedOn(card(), card({ title: "Other" })), false);
  assert.equal(hasChanged(card(), card({ title: "Other" })), true);
});

test("undo is offered only where moving back restores the card", () => {
  const to = (status) => card({ status });
  assert.equal(canMoveBack(to("ready"), to("done")), true);
  assert.equal(canMoveBack(to("todo"), to("scheduled")), true);
  assert.equal(canMoveBack(claimed(), claimed()), true);
  assert.equal(canMoveBack(to("ready"), to("scheduled")), false);
  assert.equal(canMoveBack(claimed(), to("done")), false);
  assert.equal(canMoveBack(to("done"), to("todo")), false);
});

test("only the parents that a list lacks are looked up", () => {
  const links = ["here", "there"].map((targetCardId) => ({ type: "parent", targetCardId }));
  assert.deepEqual(parentsElsewhere([card({ id: "here" }), card({ metadata: { links } })]), ["there"]);
});

test("a board's form sends what changed, and clears what was emptied", () => {
  assert.deepEqual(boardPatch({ name: "Ops", description: " ", autoPromote: "", maxRunning: "" }), {
    name: "Ops",
    clear: ["description"],
    orchestration: { autoPromote: false, maxRunning: 0 },
  });
  const [first, second] = freeIds("Café 開発", ["cafe-2"]);
  assert.deepEqual([first, second], ["cafe", "cafe-3"]);
});

test("a duration keeps its two largest units", () => {
  const minutes = [0, 0.5, 1.5, 60, 115, 71 * 60, 48 * 60 + 5];
  assert.deepEqual(
    minutes.map((count) => formatDuration(count * 60_000)),
    ["0s", "30s", "1m 30s", "1h", "1h 55m", "2d 23h", "2d"],
  );
});

test("messages and output lose what only a program can read", () => {
  assert.equal(withoutParameterPath("ops[0].title is too long.", "ops[0].title"), "Title is too long.");
  assert.equal(withoutParameterPath("Each of labels[2] is text.", "labels[2]"), "Each of labels is text.");
  assert.equal(withoutEscapes("\x1b[1;31mred\x1b[0m \x1b]0;title\x07[ok]\x1b[?25l"), "red [ok]");
});

test("a token is read from any fragment", () => {
  assert.deepEqual(["#token=a%", "#token=a%2Fb+c&d", "#other", ""].map(tokenIn), ["a%", "a/b+c&d", "", ""]);
});

test("a diff's lines are numbered, and one that looks like a header stays a line", () => {
  const patch =
    "diff --git a/a b/a\nold mode 100644\nnew mode 100755\n--- a/a\n+++ b/a\n@@ -4,2 +4,2 @@\n same\n--- gone\n+new\n\\ No newline\n";
  assert.deepEqual(
    linesOf(patch).map(({ kind, before, after }) => [kind, before, after].join()),
    ["note,,", "note,,", "hunk,,", "same,4,4", "removed,5,", "added,,5", "note,,"],
  );
  assert.equal(withHiddenShown("a\u202eb"), "a⟨U+202E⟩b");
});
