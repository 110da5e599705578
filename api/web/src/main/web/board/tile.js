import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { partsChip } from "../card/parts.js";
import { store } from "../core/store.js";
import { boardName, boardOf, isArchived, relatives, STATUSES } from "../logic/cards.js";
import { costInWords, tokensInWords } from "../logic/usage.js";
import { inWords, relativeTime } from "../logic/words.js";
import { agentLabel, ago, chip, priorityLabel, when } from "../parts/markup.js";
import { icon } from "../parts/icons.js";
import { moveHandle, lanes } from "../parts/lanes.js";
import { changeChip } from "../review/change-state.js";
import { archiveItem, isBeingMoved, moveCard, moveItems, reorderItems } from "./card-actions.js";

/**
 * @typedef {object} TileContext what a card's tile or row shows beside the card itself
 * @property {Record<string, Finding[]>} findings
 * @property {Map<string, Card>} byId
 * @property {Record<string, Status>} [elsewhere] the statuses of parents that are not loaded
 * @property {{unloaded: Partial<Record<Status, number>>, loadMore: (status: Status) => void}} paging
 * @property {boolean} manyBoards
 * @property {(card: Card) => string} hrefOf
 * @property {{has: (id: string) => boolean, toggle: (card: Card) => void}} [selection]
 */

/** @param {Card} card
 * @param {TileContext} context */
export const selectBox = (card, { selection }) =>
  selection
    ? html`<input
        type="checkbox"
        aria-label=${`Select ${card.title}`}
        .checked=${live(selection.has(card.id))}
        @change=${() => selection.toggle(card)}
      />`
    : nothing;

/** These actions of the Inbox have no chip of their own on a tile. @type {Record<string, string | undefined>} */
const NEEDS = {
  approve_plan: "Its plan awaits a yes",
  open_pull_request: "Awaits you on the forge",
  raise_budget: "Over its budget",
  reassign: "No agent can take it",
  restore_parent: "Its parent is archived",
  edit_card: "Its workspace is refused",
};

/** @param {Card} card */
function needsChip({ id }) {
  const item = store.route.at ? undefined : store.waitingCards.get(id);
  const words = item && NEEDS[item.action];
  return words ? html`<span class="chip" data-tone="warn" title=${item.detail ?? ""}>${words}</span>` : nothing;
}

/**
 * Draws the chips that show a card's state at a glance: its claim, its open parents, its date and its warnings.
 * @param {Card} card
 * @param {TileContext} context
 */
export function stateChips(card, { findings, byId, elsewhere }) {
  const { claim, stale, automation } = card.metadata ?? {};
  const parents =
    card.status === "done" ? [] : relatives(card, "parent").map((id) => byId.get(id)?.status ?? elsewhere?.[id]);
  const waitsFor = parents.filter((status) => status && status !== "done").length;
  const free = card.status === "todo" && parents.length && parents.every((status) => status === "done");
  const warnings = [...(findings[card.id] ?? []).map(({ title }) => title), ...(stale ? ["Stale session"] : [])];
  return [
    when(isArchived(card), () => chip("Archived")),
    claim
      ? chip(html`${icon("pulse")}${store.route.at ? "Claimed" : relativeTime(claim.lastHeartbeatAt)}`, "running")
      : nothing,
    when(waitsFor, () => chip(`Waits for ${waitsFor}`)),
    changeChip(card),
    partsChip(card),
    card.partsUsage
      ? html`<span class="chip" title=${tokensInWords(card.partsUsage)}>${costInWords(card.partsUsage)} in parts</span>`
      : nothing,
    when(card.question, () => chip("Asks a question", "warn")),
    needsChip(card),
    card.retryAt ? chip(html`Next try ${ago(card.retryAt)}`) : nothing,
    card.usage
      ? html`<span class="chip" title=${tokensInWords(card.usage)}>${costInWords(card.usage)}</span>`
      : nothing,
    when(free, () => chip("Can be made ready", "ready")),
    when(isBeingMoved(card), () => chip("Saving…", "warn")),
    card.status === "scheduled" && automation?.scheduledAt
      ? chip(html`${icon("clock")}${ago(automation.scheduledAt)}`)
      : nothing,
    when(
      warnings.length,
      () =>
        html`<span class="chip" data-tone="warn" title=${warnings.join("\n")}
          >${icon("warning")}<span>${warnings[0]}</span></span
        >`,
    ),
  ];
}

/** @param {Card} card */
export function boardLabel(card) {
  const board = store.boards.find(({ id }) => id === boardOf(card));
  return board ? boardName(board, store.boards) : boardOf(card);
}

/** @param {Card} card @param {TileContext} context @param {() => import("../parts/menu.js").MenuItem[]} reorder */
function cardTile(card, context, reorder) {
  const owner = card.metadata?.claim?.ownerId ?? card.agentId;
  return html`<article
    class="tile"
    ?data-open=${store.route.card === card.id}
    ?data-selected=${context.selection?.has(card.id)}
    ?data-archived=${isArchived(card)}
    ?data-pending=${isBeingMoved(card)}
  >
    ${when(context.manyBoards, () => html`<small>${boardLabel(card)}</small>`)}
    <a href=${context.hrefOf(card)} draggable="false" dir="auto">${card.title}</a>
    <div class="chips">
      ${stateChips(card, context)}${card.labels.map((label) => html`<span class="label">${label}</span>`)}
    </div>
    ${when(owner || card.priority !== "normal", () => html`<footer>${owner ? agentLabel(owner) : nothing}${priorityLabel(card.priority)}</footer>`)}
    ${when(store.writable, () => html`<div class="tools">${selectBox(card, context)}${moveHandle(card.title, () => [...reorder(), ...moveItems(card), archiveItem(card)])}</div>`)}
  </article>`;
}

/**
 * Draws the board, with one column for each status.
 * @param {Card[]} shown
 * @param {Card[]} all
 * @param {TileContext} context
 * @param {(status: Status) => void} [add]
 */
export function cardColumns(shown, all, context, add) {
  const byStatus = Object.groupBy(shown, (card) => card.status);
  return lanes({
    ordered: true,
    columns: STATUSES.map((status) => ({
      id: status,
      label: inWords(status),
      tone: status,
      add: add && (() => add(status)),
      unloaded: context.paging.unloaded[status],
      loadMore: () => context.paging.loadMore(status),
      items: (byStatus[status] ?? []).map((card) => ({
        id: card.id,
        draw: () => cardTile(card, context, () => reorderItems(card, byStatus[status] ?? [], all)),
      })),
      // Without a date, nothing would ever take the card out of Scheduled.
      skips: (id) => status === "scheduled" && !context.byId.get(id)?.metadata?.automation?.scheduledAt,
    })),
    move: store.writable
      ? (id, status, beforeId) =>
          moveCard(/** @type {Card} */ (context.byId.get(id)), /** @type {Status} */ (status), all, beforeId)
      : undefined,
  });
}
