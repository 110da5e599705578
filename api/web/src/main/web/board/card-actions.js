import { html } from "lit";
import { call } from "../core/connection.js";
import { store } from "../core/store.js";
import { isArchived, STATUSES } from "../logic/cards.js";
import { positionsFor } from "../logic/ordering.js";
import { inWords } from "../logic/words.js";
import { statusLabel } from "../parts/markup.js";
import { icon } from "../parts/icons.js";
import { openMenu } from "../parts/menu.js";
import { runAction, toast } from "../parts/toasts.js";

/**
 * Holds the moves that were sent but are not yet in the server's list, so that a dropped card does not jump back
 * meanwhile.
 * @type {Map<string, {status: Status, position: number, since: number}>}
 */
const pendingMoves = new Map();

/** @param {Card[]} cards */
export function withPendingMoves(cards) {
  if (!pendingMoves.size) return cards;
  return cards
    .map((card) => {
      const move = pendingMoves.get(card.id);
      if (move && card.updatedAt > move.since) pendingMoves.delete(card.id);
      return move && card.updatedAt <= move.since ? { ...card, status: move.status, position: move.position } : card;
    })
    .sort((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status) || a.position - b.position);
}

/**
 * @param {Card} card
 * @param {Status} status
 * @param {Card[]} [cards] all that are known, if the card is to have a certain place among them
 * @param {string} [beforeId]
 */
export function moveCard(card, status, cards, beforeId) {
  const [own, ...shifted] = cards
    ? positionsFor(
        cards.filter((other) => other.status === status),
        card.id,
        beforeId,
      )
    : [];
  const move = { status, position: own?.position ?? card.position, since: Infinity };
  pendingMoves.set(card.id, move);
  store.changed();
  return runAction(async () => {
    try {
      const { card: moved } = await call("workboard.cards.move", { id: card.id, status, position: own?.position });
      move.since = moved.updatedAt - 1;
      toast(`Moved “${card.title}” ${status === card.status ? "in" : "to"} ${inWords(status)}.`, {
        undo: () => moveBack(card, moved),
      });
      await Promise.all(shifted.map((other) => call("workboard.cards.move", other)));
    } finally {
      if (move.since === Infinity) pendingMoves.delete(card.id);
    }
  });
}

/** @param {Card} was
 * @param {Card} is */
export const moveBack = (was, is) =>
  call("workboard.cards.move", {
    id: was.id,
    status: was.status,
    position: was.position,
    expectedUpdatedAt: is.updatedAt,
  });

/** @param {Card} card
 * @param {boolean} archived */
export const setArchived = (card, archived) =>
  call("workboard.cards.archive", { id: card.id, archived, expectedUpdatedAt: card.updatedAt });

/** @param {Card} card
 * @returns {import("../parts/menu.js").MenuItem} */
export const archiveItem = (card) => ({
  label: isArchived(card) ? "Restore" : "Archive",
  action: async () => {
    const { card: changed } = await setArchived(card, !isArchived(card));
    toast(`${isArchived(card) ? "Restored" : "Archived"} “${card.title}”.`, {
      undo: () => setArchived(changed, isArchived(card)),
    });
  },
});

/** @param {Card} card
 * @returns {import("../parts/menu.js").MenuItem[]} */
export const moveItems = (card) =>
  STATUSES.map(
    (status) => status !== card.status && { label: `Move to ${inWords(status)}`, action: () => moveCard(card, status) },
  );

/** @param {Card} card
 * @param {boolean} changeable */
export const statusControl = (card, changeable) =>
  changeable
    ? html`<button
        aria-haspopup="menu"
        aria-label=${`Status: ${inWords(card.status)}`}
        @click=${(/** @type {Event} */ event) => openMenu(event, moveItems(card))}
      >
        ${statusLabel(card.status)}${icon("down")}
      </button>`
    : statusLabel(card.status);

/** @param {string | undefined} boardId
 * @param {string | undefined} at a position in the past
 * @param {CardList | undefined} known
 * @returns {Promise<CardList>} */
export async function readCards(boardId, at, known) {
  if (at && known) return known;
  const answer = await call("workboard.cards.list", {
    boardId,
    atPosition: at ? Number(at) : undefined,
    sinceRevision: known?.revision,
  });
  return "unchanged" in answer ? /** @type {CardList} */ (known) : answer;
}
