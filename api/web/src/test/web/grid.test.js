import assert from "node:assert/strict";
import { test } from "node:test";
import { cellsOf, COLUMNS, positionNear, rowsFor, snapped } from "../../main/web/logic/grid.js";
import { rateLimit } from "../../main/web/logic/rate.js";

const pieces = (...sizes) => sizes.map(([width, height], index) => ({ name: String(index), width, height }));
const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

test("a small widget floats up into the gap that a wide one left", () => {
  assert.deepEqual(
    cellsOf(pieces([8, 6], [6, 4], [3, 3], [3, 3], [12, 1])).map(({ x, y }) => [x, y]),
    [
      [0, 0],
      [0, 6],
      [8, 0],
      [8, 3],
      [0, 10],
    ],
  );
});

test("no widget overlaps another, or has a free place above or before it", () => {
  let seed = 7;
  const random = (most) => 1 + ((seed = (seed * 48271) % 2147483647) % most);
  for (let round = 0; round < 100; round++) {
    const cells = cellsOf(pieces(...Array.from({ length: random(15) }, () => [random(12), random(6)])));
    cells.forEach((cell, index) => {
      const fits = (x, y) =>
        x + cell.width <= COLUMNS && !cells.slice(0, index).some((earlier) => overlap(earlier, { ...cell, x, y }));
      assert.ok(fits(cell.x, cell.y));
      for (let place = 0; place < cell.y * COLUMNS + cell.x; place++)
        assert.ok(!fits(place % COLUMNS, Math.floor(place / COLUMNS)));
    });
  }
});

test("a dragged widget takes the place in the order that is nearest to the pointer", () => {
  const four = pieces([6, 4], [6, 4], [6, 4], [6, 4]);
  assert.deepEqual(
    [
      { x: 0.4, y: 0.4 },
      { x: 5, y: 1 },
      { x: -3, y: 5 },
      { x: 20, y: 50 },
    ].map((target) => positionNear(four, "0", target)),
    [0, 1, 2, 3],
  );
});

test("sizes snap to the grid and stay within it", () => {
  assert.deepEqual(
    [snapped(0.2, 99), snapped(6.5, 2.4)],
    [
      { width: 1, height: 20 },
      { width: 7, height: 2 },
    ],
  );
  assert.deepEqual([0, 56, 57, 68 * 4 - 12, 1e9].map(rowsFor), [1, 1, 2, 4, 20]);
});

test("a rate limit counts each kind over the last minute", () => {
  const limit = rateLimit({ a: 2, b: 1 });
  limit("a", 0);
  limit("a", 30_000);
  limit("b", 30_000);
  assert.throws(() => limit("a", 59_999), /2 a minute/);
  limit("a", 60_000);
});
