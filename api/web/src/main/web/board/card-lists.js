import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { store } from "../core/store.js";
import { inCardOrder, OPEN_STATUSES, selectionsFor, withDelta } from "../logic/card-lists.js";
import { boardOf, isIdPrefix, parentsElsewhere } from "../logic/cards.js";

/** In the past each parent is a read of its own, so only this many are looked up. */
const MOST_PAST_PARENTS = 50;
const MOST_IDS = 10_000;

const FIRST_PAGE = 50;
const LARGEST_PAGE = 5000;

/**
 * @typedef {{status: Status, limit: number}} Selection the parameters for a column's Done or archived cards
 * @typedef {{status: Status, cards: Card[], total: number}} ColumnPage
 *
 * @typedef {object} BoardCards
 * @property {Card[]} cards all that are loaded, in card order
 * @property {Partial<Record<Status, number>>} unloaded how many more each column has
 * @property {{q: string | undefined, ids: Set<string>}} [found] the cards that the server's search gave
 * @property {{open: Card[], revision?: object, pages: ColumnPage[], asked: string}} [kept] what the next read builds on
 */

/** Reads page after page. @param {object} params @param {number} limit @returns {Promise<CardList>} */
async function readPages(params, limit) {
  const read = async (/** @type {object} */ page) =>
    /** @type {CardList} */ (await call("workboard.cards.list", { ...params, ...page }));
  const first = await read({ limit: Math.min(limit, LARGEST_PAGE) });
  for (let cursor = first.nextCursor; cursor && first.cards.length < limit;) {
    const next = await read({ cursor, limit: Math.min(limit - first.cards.length, LARGEST_PAGE) });
    first.cards.push(...next.cards);
    cursor = next.nextCursor;
  }
  return first;
}

/** Catches up with a delta if it can. @param {string | undefined} boardId @param {BoardCards["kept"]} kept */
async function readOpen(boardId, kept) {
  // If the revision is too old, the limit keeps the answer small, and only the open cards are read again.
  const delta =
    kept && (await call("workboard.cards.list", { boardId, sinceRevision: kept.revision, delta: true, limit: 1 }));
  if (kept && delta && "changed" in delta) return { ...withDelta(kept.open, delta), revision: delta.revision };
  const { cards, revision } = await readPages({ boardId, status: OPEN_STATUSES, archived: false }, Infinity);
  return { open: cards, othersChanged: true, revision };
}

/** The server's search knows no ids, and a whole is not among its parts. @param {string | undefined} boardId @param {Route} filters */
async function readNamed(boardId, { q, whole }) {
  const prefix = q && isIdPrefix(q.trim()) ? q.trim().toLowerCase() : whole;
  const answer = prefix ? await call("workboard.cards.resolve", { prefix }).catch(() => undefined) : undefined;
  return answer && (!boardId || boardOf(answer.card) === boardId) ? [answer.card] : [];
}

/**
 * @param {string | undefined} boardId @param {Route} filters @param {Selection[]} selections @param {BoardCards["kept"]} kept
 * @returns {Promise<BoardCards>}
 */
async function readPresent(boardId, filters, selections, kept) {
  const { open, othersChanged, revision } = await readOpen(boardId, kept);
  const asked = JSON.stringify(selections);
  const readColumn = async (/** @type {Selection} */ selection) => {
    const { cards, total = 0 } = await readPages({ boardId, ...selection }, selection.limit);
    return { status: selection.status, cards, total };
  };
  const pages = kept?.asked === asked && !othersChanged ? kept.pages : await Promise.all(selections.map(readColumn));
  const others = pages.flatMap((page) => page.cards);
  return {
    cards: inCardOrder([...open, ...others, ...(await readNamed(boardId, filters))]),
    unloaded: Object.fromEntries(pages.map(({ status, cards, total }) => [status, total - cards.length])),
    found: { q: filters.q, ids: new Set(others.map(({ id }) => id)) },
    kept: { open, revision, pages, asked },
  };
}

/**
 * Keeps a board's cards current: all open ones by deltas, and the Done and archived ones as far as they are scrolled to.
 * @extends {Loader<{boardId: string | undefined, atPosition?: number}, BoardCards>}
 */
export class CardLoader extends Loader {
  /**
   * @param {import("lit").ReactiveElement} host
   * @param {() => {boardId: string | undefined, atPosition?: number}} subject
   * @param {() => Route} filters
   */
  constructor(host, subject, filters) {
    /** @type {Partial<Record<Status, number>>} */
    const limits = {};
    const selections = () =>
      selectionsFor(filters()).map((each) => ({ ...each, limit: limits[each.status] ?? FIRST_PAGE }));
    super(
      host,
      subject,
      async ({ boardId, atPosition }, known) =>
        atPosition === undefined
          ? readPresent(boardId, filters(), selections(), known?.kept)
          : (known ?? {
              cards: /** @type {CardList} */ (await call("workboard.cards.list", { boardId, atPosition })).cards,
              unloaded: {},
            }),
      { keepOld: () => true, reloadOn: () => [store.changeCounts.cards, selections()] },
    );
    this.limits = limits;
  }

  /** Asks for more of a column. Until they have come, asking again changes nothing. @param {Status} status */
  loadMore = (status) => {
    const page = this.value?.kept?.pages.find((each) => each.status === status);
    if (page && page.total > page.cards.length) this.limits[status] = Math.max(FIRST_PAGE, 2 * page.cards.length);
    this.host.requestUpdate();
  };
}

/**
 * Reads the findings of the loaded cards. A large board has many Done cards with one, and those are not asked for.
 * @param {string | undefined} boardId @param {Card[]} cards
 */
export async function readFindings(boardId, cards) {
  const ids = cards
    .filter(({ status }) => status === "done")
    .map(({ id }) => id)
    .slice(0, MOST_IDS);
  const [open, done] = await Promise.all([
    call("workboard.cards.findings", { boardId, status: OPEN_STATUSES }),
    ids.length ? call("workboard.cards.findings", { ids }) : undefined,
  ]);
  return { ...open.findings, ...done?.findings };
}

/** @param {{ids: string[], atPosition?: number}} query @returns {Promise<Record<string, Status>>} */
async function readStatuses({ ids, atPosition }) {
  if (atPosition === undefined)
    return (await call("workboard.cards.statuses", { ids: ids.slice(0, MOST_IDS) })).statuses;
  const reads = await Promise.allSettled(
    ids.slice(0, MOST_PAST_PARENTS).map((id) => call("workboard.cards.get", { id, atPosition })),
  );
  return Object.fromEntries(
    reads.flatMap((read) => (read.status === "fulfilled" ? [[read.value.card.id, read.value.card.status]] : [])),
  );
}

/**
 * Returns a loader of the statuses of those parents that are not loaded.
 *
 * @param {import("lit").ReactiveElement} host @param {{value: BoardCards | undefined}} list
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
