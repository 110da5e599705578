const STEP = 1000;

/**
 * Works out the position that puts a card before another, or last. If there is no gap, the cards after it get new
 * positions too.
 * @param {{id: string, position: number}[]} column in order, and with the cards that a filter hides
 * @param {string} id
 * @param {string | undefined} beforeId
 * @returns {{id: string, position: number}[]} the card itself first
 */
export function positionsFor(column, id, beforeId) {
  const others = column.filter((card) => card.id !== id);
  const index = others.findIndex((card) => card.id === beforeId);
  if (index < 0) return [{ id, position: (others.at(-1)?.position ?? 0) + STEP }];
  const lowest = index === 0 ? 0 : others[index - 1].position + 1;
  let position = Math.max(lowest, Math.floor((lowest + others[index].position - 1) / 2));
  const moves = [{ id, position }];
  for (const card of others.slice(index)) {
    if (card.position > position) break;
    moves.push({ id: card.id, position: ++position });
  }
  return moves;
}

/**
 * Returns a copy of the list with the item placed before another, or last.
 * @template T
 * @param {T[]} items
 * @param {T} item
 * @param {T | undefined} before
 */
export function placedBefore(items, item, before) {
  if (item === before) return items;
  const others = items.filter((other) => other !== item);
  const index = before === undefined ? -1 : others.indexOf(before);
  return others.toSpliced(index < 0 ? others.length : index, 0, item);
}

/**
 * Returns the item to insert this one before, so that it moves one place up or down. Undefined means the end of the
 * list, and null means that it cannot move further.
 * @template T
 * @param {T[]} items
 * @param {T} item
 * @param {-1 | 1} step
 */
export function anchorForStep(items, item, step) {
  const target = items.indexOf(item) + step;
  return target < 0 || target >= items.length ? null : items[step < 0 ? target : target + 1];
}
