import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { store } from "../core/store.js";
import { hasFilters, inCardOrder, matchFor, OPEN_STATUSES, withDelta } from "../logic/card-lists.js";
import { parentsElsewhere, STATUSES } from "../logic/cards.js";
import { noteTitles } from "../logic/refusals.js";

/** In the past each parent is a read of its own, so only this many are looked up. */
const MOST_PAST_PARENTS = 50;
const MOST_IDS = 10_000;

const MOST_MATCHES = 50_000;
const FIRST_PAGE = 50;
const LARGEST_PAGE = 5000;

/**
 * @typedef {Partial<Record<Status, number>>} Limits how many Done or archived cards each column has asked for
 * @typedef {{others: Card[], unloaded: Partial<Record<Status, number>>, found?: Set<string>}} Matching
 *
 * @typedef {object} BoardCards
 * @property {Card[]} cards all that are loaded, in card order
 * @property {Partial<Record<Status, number>>} unloaded how many more each column has
 * @property {Set<string>} [found] the cards that pass the filters, if there are any
 * @property {{open: Card[], revision?: object, matching: Matching, asked: string}} [kept] what the next read builds on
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

/** Reads whole cards by their ids. @param {string[]} ids */
async function readByIds(ids) {
  const cards = [];
  for (let start = 0; start < ids.length; start += LARGEST_PAGE)
    cards.push(...(await readPages({ ids: ids.slice(start, start + LARGEST_PAGE) }, Infinity)).cards);
  return cards;
}

/** Reads all cards that pass the filters, whether they are loaded or not. @param {string | undefined} boardId @param {Route} filters */
export async function readAllMatching(boardId, filters) {
  const { ids } = await call("workboard.cards.match", { boardId, ...matchFor(filters), limit: MOST_MATCHES });
  return inCardOrder(await readByIds(Object.values(ids).flat()));
}

/**
 * Asks the server which cards pass the filters, and reads the first of those that are not open.
 * @param {string | undefined} boardId @param {Route} filters @param {Limits} limits @param {Card[]} open
 * @returns {Promise<Matching>}
 */
async function readMatching(boardId, filters, limits, open) {
  const match = (/** @type {Status[]} */ status, /** @type {number} */ limit) =>
    call("workboard.cards.match", { boardId, ...matchFor(filters), status, limit: Math.min(limit, MOST_MATCHES) });
  const [done, rest] = await Promise.all([
    match(["done"], limits.done ?? FIRST_PAGE),
    hasFilters(filters) ? match(OPEN_STATUSES, MOST_MATCHES) : undefined,
  ]);
  const [ids, counts] = [
    { ...rest?.ids, ...done.ids },
    { ...rest?.counts, ...done.counts },
  ];
  const loaded = new Set(open.map(({ id }) => id));
  /** @type {Matching["unloaded"]} */
  const unloaded = {};
  const wanted = STATUSES.flatMap((status) => {
    const lacking = (ids[status] ?? []).filter((id) => !loaded.has(id));
    const page = lacking.slice(0, limits[status] ?? FIRST_PAGE);
    unloaded[status] = (counts[status] ?? 0) - (ids[status]?.length ?? 0) + lacking.length - page.length;
    return page;
  });
  return { others: await readByIds(wanted), unloaded, found: rest && new Set(Object.values(ids).flat()) };
}

/**
 * @param {string | undefined} boardId @param {Route} filters @param {Limits} limits @param {BoardCards["kept"]} kept
 * @returns {Promise<BoardCards>}
 */
async function readPresent(boardId, filters, limits, kept) {
  const asked = JSON.stringify([matchFor(filters), limits]);
  const { open, othersChanged, revision } = await readOpen(boardId, kept);
  const matching =
    kept?.asked === asked && !othersChanged && !hasFilters(filters)
      ? kept.matching
      : await readMatching(boardId, filters, limits, open);
  const cards = inCardOrder([...open, ...matching.others]);
  noteTitles(cards);
  return { cards, unloaded: matching.unloaded, found: matching.found, kept: { open, revision, matching, asked } };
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
    super(
      host,
      subject,
      async ({ boardId, atPosition }, known) =>
        atPosition === undefined
          ? readPresent(boardId, filters(), { ...limits }, known?.kept)
          : (known ?? {
              cards: /** @type {CardList} */ (await call("workboard.cards.list", { boardId, atPosition })).cards,
              unloaded: {},
            }),
      { keepOld: () => true, reloadOn: () => [store.changeCounts.cards, matchFor(filters()), limits] },
    );
    this.limits = limits;
  }

  /** Asks for more of a column. Until they have come, asking again changes nothing. @param {Status} status */
  loadMore = (status) => {
    const loaded = this.value?.kept?.matching.others.filter((card) => card.status === status).length ?? 0;
    if (this.value?.unloaded[status]) this.limits[status] = Math.max(FIRST_PAGE, 2 * loaded);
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
