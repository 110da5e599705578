import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { store } from "../core/store.js";
import { parentsElsewhere } from "../logic/cards.js";

/** In the past each parent is a read of its own, so only this many are looked up. */
const MOST_PAST_PARENTS = 50;
const MOST_PARENTS = 10_000;

/**
 * @param {string | undefined} boardId @param {number | undefined} atPosition
 * @param {CardList | undefined} known
 * @returns {Promise<CardList>}
 */
export async function readCards(boardId, atPosition, known) {
  if (atPosition !== undefined && known) return known;
  const answer = await call("workboard.cards.list", { boardId, atPosition, sinceRevision: known?.revision });
  return "unchanged" in answer ? /** @type {CardList} */ (known) : answer;
}

/** @param {{ids: string[], atPosition?: number}} query @returns {Promise<Record<string, Status>>} */
async function readStatuses({ ids, atPosition }) {
  if (atPosition === undefined)
    return (await call("workboard.cards.statuses", { ids: ids.slice(0, MOST_PARENTS) })).statuses;
  const reads = await Promise.allSettled(
    ids.slice(0, MOST_PAST_PARENTS).map((id) => call("workboard.cards.get", { id, atPosition })),
  );
  return Object.fromEntries(
    reads.flatMap((read) => (read.status === "fulfilled" ? [[read.value.card.id, read.value.card.status]] : [])),
  );
}

/**
 * Returns a loader of the statuses of those parents that are on other boards.
 *
 * @param {import("lit").ReactiveElement} host @param {{value: CardList | undefined}} list
 */
export const loadParentsElsewhere = (host, list) =>
  new Loader(
    host,
    () => {
      const ids = parentsElsewhere(list.value?.cards ?? []);
      return ids.length ? { ids, atPosition: store.atPosition } : undefined;
    },
    readStatuses,
    { minIntervalMs: 1000, keepOld: () => true },
  );
