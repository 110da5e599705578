import { html } from "lit";

import { store } from "../core/store.js";
import { write } from "../core/writes.js";
import { byPlace } from "../logic/card-lists.js";
import { isArchived, STATUSES } from "../logic/cards.js";
import { canMoveBack, hasMovedOn, moveInWords } from "../logic/changes.js";
import { anchorForStep, positionsFor } from "../logic/ordering.js";
import { inWords } from "../logic/words.js";
import { statusLabel } from "../parts/markup.js";
import { openFormDialog } from "../parts/dialog.js";
import { icon } from "../parts/icons.js";
import { openMenu } from "../parts/menu.js";
import { runAction, toast } from "../parts/toasts.js";
import { changeCard } from "./change-card.js";

/**
 * Holds the moves that were sent but are not yet in the server's list, so that a dropped card does not jump back
 * meanwhile.
 * @type {Map<string, {status: Status, position: number, since: number}>}
 */
const pendingMoves = new Map();

/**
 * Holds each card's latest move, with the card as that leaves it. The next move waits for it, so that quick moves do not conflict
 * with each other.
 * @type {Map<string, Promise<Card | undefined>>}
 */
const lastMoves = new Map();

/** Says whether the server has yet to confirm a move of this card. @param {Card} card */
export const isBeingMoved = (card) => pendingMoves.get(card.id)?.since === Infinity;

/** @param {Card[]} cards */
export function withPendingMoves(cards) {
  if (!pendingMoves.size) return cards;
  return cards
    .map((card) => {
      const move = pendingMoves.get(card.id);
      if (move && card.updatedAt > move.since) pendingMoves.delete(card.id);
      return move && card.updatedAt <= move.since ? { ...card, status: move.status, position: move.position } : card;
    })
    .sort(byPlace);
}

/**
 * @param {Card} card
 * @param {Status} status
 * @param {Card[]} [cards] all that are known, if the card is to have a certain place among them
 * @param {string} [beforeId]
 */
export async function moveCard(card, status, cards, beforeId) {
  const stops = status !== card.status && card.status === "running" && card.execution?.status === "running";
  if (stops && !(await confirmStop(card, status))) return;
  // Done is ordered by time, and not by hand.
  const [own, ...shifted] =
    cards && status !== "done"
      ? positionsFor(
          cards.filter((other) => other.status === status),
          card.id,
          beforeId,
        )
      : [];
  const move = { status, position: own?.position ?? card.position, since: Infinity };
  pendingMoves.set(card.id, move);
  store.changed();
  const moving = Promise.resolve(lastMoves.get(card.id)).then(async (before) => {
    const seen = stops ? (await write("workboard.cards.stop", { id: card.id })).card : (before ?? card);
    return changeCard(seen, "workboard.cards.move", { status, position: own?.position }, hasMovedOn);
  });
  const settled = moving.catch(() => undefined);
  lastMoves.set(card.id, settled);
  return runAction(async () => {
    try {
      const moved = await moving;
      move.since = moved.updatedAt - 1;
      await reposition(shifted);
      const shiftedIds = new Set(shifted.map(({ id }) => id));
      const undo = () =>
        moveBack(card, moved).then(() => reposition(cards?.filter(({ id }) => shiftedIds.has(id)) ?? []));
      toast(moveInWords(card, status, moved), {
        undo: canMoveBack(card, moved) ? undo : undefined,
      });
    } finally {
      if (lastMoves.get(card.id) === settled) lastMoves.delete(card.id);
      if (move.since === Infinity && pendingMoves.get(card.id) === move) pendingMoves.delete(card.id);
      store.changed();
    }
  });
}

/** @param {Card} card @param {Status} status */
const confirmStop = (card, status) =>
  openFormDialog("Stop its agent?", {
    body: html`<p>An agent is working on “${card.title}”. Moving the card to ${inWords(status)} stops it.</p>`,
    confirm: "Stop and move",
    danger: true,
    submit: async () => {},
  });

/** Sets the positions of cards that make room for another, and leaves each in its column. @param {{id: string, position: number}[]} places */
const reposition = (places) =>
  Promise.all(places.map(({ id, position }) => write("workboard.cards.move", { id, position })));

/** @param {Card} was @param {Card} is */
export const moveBack = (was, is) =>
  changeCard(is, "workboard.cards.move", { status: was.status, position: was.position }, hasMovedOn);

/** @param {Card} card @param {boolean} archived */
export const setArchived = (card, archived) => changeCard(card, "workboard.cards.archive", { archived });

/**
 * @param {Card} card @param {Card[]} column the cards that are shown with it @param {Card[]} all
 * @returns {import("../parts/menu.js").MenuItem[]}
 */
export const reorderItems = (card, column, all) =>
  /** @type {const} */ ([
    ["Move up", -1],
    ["Move down", 1],
  ]).map(([label, step]) => {
    const beforeId = anchorForStep(
      column.map(({ id }) => id),
      card.id,
      step,
    );
    return (
      beforeId !== null && card.status !== "done" && { label, action: () => moveCard(card, card.status, all, beforeId) }
    );
  });

/** @param {Card} card
 * @returns {import("../parts/menu.js").MenuItem} */
export const archiveItem = (card) => ({
  label: isArchived(card) ? "Restore" : "Archive",
  action: async () => {
    const changed = await setArchived(card, !isArchived(card));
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
