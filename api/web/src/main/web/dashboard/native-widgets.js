import { html, nothing } from "lit";
import { statusControl, withPendingMoves } from "../board/card-actions.js";
import { CardLoader, loadParentsElsewhere } from "../board/card-lists.js";
import { cardColumns } from "../board/tile.js";
import { entries } from "../card/part.js";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { hrefWith } from "../core/router.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { toAddress } from "../logic/address.js";
import { isArchived, PRIORITIES, STATUSES } from "../logic/cards.js";
import { agentLabel, chip, notice, priorityLabel, statusLabel, statusMark, when } from "../parts/markup.js";
import { boardTitle } from "../shell/page-header.js";

/** @param {unknown} value */
const asText = (value) => (typeof value === "string" && value ? value : undefined);

/**
 * Shows one card on a dashboard.
 * @extends {View<{id: string | undefined}>}
 */
class CardWidget extends View {
  read = new Loader(
    this,
    () => ({ id: this.props.id }),
    ({ id = "" }) =>
      id.length < 36 && id ? call("workboard.cards.resolve", { prefix: id }) : call("workboard.cards.get", { id }),
  );

  render() {
    const card = this.read.value?.card;
    if (this.read.error || !card) return notice(this.read.error, "warn");
    return html`<div class="fields">
      <a class="card-title" href=${hrefWith({ card: card.id })} dir="auto">${card.title}</a>
      <div class="chips">
        ${isArchived(card) ? chip("Archived") : statusControl(card, store.writable)}${card.priority === "normal" ? "Normal" : priorityLabel(card.priority)}${card.agentId ? agentLabel(card.agentId) : html`<span class="muted">Unassigned</span>`}
      </div>
    </div>`;
  }
}

/**
 * Shows a whole board. With a limit, it shows only the counts and the first running and ready cards.
 * @extends {View<{boardId: string | undefined, limit?: number}>}
 */
class BoardWidget extends View {
  list = new CardLoader(
    this,
    () => ({ boardId: this.props.boardId }),
    () => ({}),
  );

  elsewhere = loadParentsElsewhere(this, this.list);

  render() {
    const { boardId } = this.props;
    if (!this.list.value) return notice(this.list.error, "warn");
    if (!store.boards.length) return nothing;
    const board = store.boards.find(({ id }) => id === boardId?.trim().toLowerCase());
    if (boardId && !board) return notice(`There is no board “${boardId}”. It may have been deleted.`, "warn");
    const link = html`<a class="board-name" title="Open the board" href=${toAddress({ boardId: board?.id })}
      >${boardTitle(board)}</a
    >`;
    return html`${link}${board?.kind ? notice("This board holds sessions, not cards.", "warn") : this.cards(this.list.value)}`;
  }

  /** @param {import("../board/card-lists.js").BoardCards} list */
  cards(list) {
    const { boardId, limit } = this.props;
    const all = withPendingMoves(list.cards);
    const cards = all.filter((card) => !isArchived(card));
    const hrefOf = (/** @type {Card} */ card) => hrefWith({ card: card.id });
    if (!limit)
      return cardColumns(cards, all, {
        findings: {},
        elsewhere: this.elsewhere.value,
        byId: new Map(all.map((card) => [card.id, card])),
        manyBoards: !boardId,
        paging: { unloaded: list.unloaded, loadMore: this.list.loadMore },
        hrefOf,
      });
    const byStatus = Object.groupBy(cards, (card) => card.status);
    const next = [
      ...(byStatus.running ?? []),
      ...(byStatus.ready ?? []).toSorted((a, b) => PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority)),
    ];
    return html`<div class="chips counts">
        ${STATUSES.map((status) => when(byStatus[status], () => html`<span>${statusLabel(status)} <strong>${(byStatus[status]?.length ?? 0) + (list.unloaded[status] ?? 0)}</strong></span>`))}
      </div>
      ${entries(next.slice(0, limit), (card) => html`<div class="line">${statusMark(card.status)}<a class="grow" href=${hrefOf(card)}>${card.title}</a>${priorityLabel(card.priority)}</div>`, "Nothing is ready or running.")} `;
  }
}

const cardWidget = define("wb-card-widget", CardWidget);
const boardWidget = define("wb-board-widget", BoardWidget);

/**
 * Draws a plugin widget. It is part of this page and has no sandbox, so it acts with the viewer's own scopes.
 * @param {Widget} widget
 */
export function nativeWidget({ pluginKind, props = {} }) {
  const boardId = asText(props.boardId);
  if (pluginKind === "workboard:card") return cardWidget({ id: asText(props.cardId) });
  if (pluginKind === "workboard:board") return boardWidget({ boardId });
  if (pluginKind === "workboard:mini")
    return boardWidget({ boardId, limit: Math.max(1, Math.min(50, Number(props.limit) || 5)) });
  return html`<p class="muted">This page cannot draw <code>${pluginKind}</code>.</p>`;
}
