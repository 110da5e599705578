/**
 * Arranges a card's ancestors and descendants in rows, with parents above their children.
 * @param {string} id
 * @param {(id: string, type: "parent" | "child") => string[]} next
 * @param {number} depth how many generations each way
 */
export function family(id, next, depth) {
  const levels = new Map([[id, 0]]);
  for (const [type, step] of /** @type {const} */ ([
    ["parent", -1],
    ["child", 1],
  ])) {
    let generation = [id];
    for (let level = 1; level <= depth; level++) {
      generation = [...new Set(generation.flatMap((member) => next(member, type)))];
      for (const member of generation) levels.set(member, level * step);
    }
  }
  const members = [...levels.keys()];
  const rows = [...new Set(levels.values())]
    .sort((a, b) => a - b)
    .map((level) => members.filter((member) => levels.get(member) === level));
  const edges = members.flatMap((child) =>
    next(child, "parent")
      .filter((parent) => levels.has(parent))
      .map((parent) => [parent, child]),
  );
  return { rows, edges };
}
