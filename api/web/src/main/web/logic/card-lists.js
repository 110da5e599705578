import { isArchived, NOBODY, relatives, STATUSES } from "./cards.js";

export const OPEN_STATUSES = STATUSES.filter((status) => status !== "done");

/** A page holds all open cards. Of the others it holds only as many as have been scrolled to. @param {Card} card */
export const isOpen = (card) => card.status !== "done" && !isArchived(card);

/** Compares cards by their column, and then by their place in it. Done has the latest first. @param {Card} a @param {Card} b */
export const byPlace = (a, b) =>
  STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status) ||
  (a.status === "done" ? b.updatedAt - a.updatedAt : 0) ||
  a.position - b.position;

/** Of two reads of one card, the later one counts. @param {Card[]} cards */
export function inCardOrder(cards) {
  /** @type {Map<string, Card>} */
  const latest = new Map();
  for (const card of cards) if (card.updatedAt >= (latest.get(card.id)?.updatedAt ?? 0)) latest.set(card.id, card);
  return [...latest.values()].sort((a, b) => byPlace(a, b) || a.createdAt - b.createdAt);
}

/**
 * Applies a delta to the open cards.
 * @param {Card[]} open
 * @param {CardDelta} delta
 * @returns {{open: Card[], othersChanged: boolean}} and whether a card that is not open may have changed
 */
export function withDelta(open, { changed, removed }) {
  const byId = new Map(open.map((card) => [card.id, card]));
  const othersChanged =
    removed.length > 0 ||
    changed.some((card) => !isOpen(card) || (!byId.has(card.id) && card.updatedAt > card.createdAt));
  for (const id of removed) byId.delete(id);
  for (const card of changed) {
    if (isOpen(card)) byId.set(card.id, card);
    else byId.delete(card.id);
  }
  return { open: [...byId.values()], othersChanged };
}

/** Returns the parameters with which the server finds the cards that pass the filters. @param {Route} filters */
export const matchFor = ({ q, agent, priority, label, whole, attention, archived }) => ({
  text: q?.trim() || undefined,
  ...(agent === NOBODY ? { unassigned: true } : { agentId: agent }),
  priority,
  label,
  partOf: whole,
  attention: attention ? true : undefined,
  archived: archived ? undefined : false,
});

/** Whether the filters ask for anything but all cards that are not archived. @param {Route} filters */
export const hasFilters = (filters) => JSON.stringify(matchFor(filters)) !== JSON.stringify(matchFor({}));

/** Orders cards so that each comes after those of its parents that are among them. @param {Card[]} cards */
export function parentsFirst(cards) {
  const left = new Map(cards.map((card) => [card.id, card]));
  /** @param {string} id @returns {Card[]} */
  const withParents = (id) => {
    const card = left.get(id);
    left.delete(id);
    return card ? [...relatives(card, "parent").flatMap(withParents), card] : [];
  };
  return cards.flatMap(({ id }) => withParents(id));
}
