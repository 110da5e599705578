import { isArchived, NOBODY, STATUSES } from "./cards.js";

export const OPEN_STATUSES = STATUSES.filter((status) => status !== "done");

/** A page holds all open cards. Of the others it holds only as many as have been scrolled to. @param {Card} card */
export const isOpen = (card) => card.status !== "done" && !isArchived(card);

/** Of two reads of one card, the later one counts. @param {Card[]} cards */
export function inCardOrder(cards) {
  /** @type {Map<string, Card>} */
  const latest = new Map();
  for (const card of cards) if (card.updatedAt >= (latest.get(card.id)?.updatedAt ?? 0)) latest.set(card.id, card);
  return [...latest.values()].sort(
    (a, b) =>
      STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status) || a.position - b.position || a.createdAt - b.createdAt,
  );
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

/**
 * Returns, for each column that has cards which are not open, the parameters with which the server selects them.
 * @param {Route} filters
 * @returns {{status: Status, archived?: boolean}[]}
 */
export function selectionsFor({ q, agent, priority, label, whole, archived }) {
  const common = {
    text: q?.trim().replace(/\S+/g, "$&*"),
    ...(agent === NOBODY ? { unassigned: true } : { agentId: agent }),
    priority,
    label,
    partOf: whole,
  };
  return archived
    ? STATUSES.map((status) => ({ ...common, status, archived: status === "done" ? undefined : true }))
    : [{ ...common, status: "done", archived: false }];
}
