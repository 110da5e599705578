import { html, nothing } from "lit";

import { restingAgents } from "../agents/resting-agents.js";
import { spending } from "../agents/spending.js";
import { createCard } from "../card/card-form.js";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { navigate, hrefWith, replaceRoute } from "../core/router.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { WRITTEN } from "../core/writes.js";
import { distinct, filtered, isArchived, NOBODY, PRIORITIES } from "../logic/cards.js";
import {
  chip,
  download,
  emptyState,
  filterSelect,
  filterToggle,
  notice,
  searchBox,
  when,
  labelledChoices,
} from "../parts/markup.js";
import { icon, iconButton } from "../parts/icons.js";
import { openMenu } from "../parts/menu.js";
import { runAction } from "../parts/toasts.js";
import { activityFeed, charts, schedules, scorecard, timeSlider } from "../shell/deferred-views.js";
import { automationLink, boardTitle, pageHeader } from "../shell/page-header.js";
import { welcome } from "../shell/welcome.js";
import { boardMenu } from "./board-actions.js";
import { bulkBar } from "./bulk-bar.js";
import { withPendingMoves } from "./card-actions.js";
import { CardLoader, loadParentsElsewhere, readFindings } from "./card-lists.js";
import { cardTable } from "./card-table.js";
import { dispatch } from "./dispatch.js";
import { cardColumns } from "./tile.js";

const VIEWS = [
  ["", "Board"],
  ["list", "List"],
  ["activity", "Activity"],
  ["charts", "Charts"],
  ["scorecard", "Scorecard"],
  ["schedules", "Schedules"],
];
const NO_FILTERS = { q: "", agent: "", priority: "", label: "", whole: "", attention: "", archived: "" };

/**
 * Shows the page of one Cards board, or of all boards: its header, its filters and the chosen view.
 * @extends {View<{board: Board | undefined}>}
 */
class CardsPage extends View {
  list = new CardLoader(
    this,
    () => ({ boardId: this.props.board?.id, atPosition: store.atPosition }),
    () => store.route,
  );
  elsewhere = loadParentsElsewhere(this, this.list);
  findings = new Loader(
    this,
    () => (store.route.at || !this.list.value ? undefined : { boardId: this.props.board?.id }),
    ({ boardId }) => readFindings(boardId, this.list.value?.cards ?? []),
    {
      reloadOn: () => [this.list.value?.kept?.revision, this.list.value?.kept?.asked, Math.floor(Date.now() / 60_000)],
      minIntervalMs: 2000,
    },
  );

  /** @type {Map<string, Card>} */
  selected = new Map();

  connectedCallback() {
    super.connectedCallback();
    // The user's own change to a selected card is no reason to stop a bulk action.
    this.onServer(
      WRITTEN,
      (answer) => this.selected.has(answer?.card?.id) && this.selected.set(answer.card.id, answer.card),
    );
  }

  /** @param {Status} [status] */
  newCard = (status) => createCard({ status, metadata: { automation: { boardId: this.props.board?.id } } });

  render() {
    const { board } = this.props;
    const view = store.route.view ?? "";
    const cards = store.route.at ? (this.list.value?.cards ?? []) : withPendingMoves(this.list.value?.cards ?? []);
    const byId = new Map(cards.map((card) => [card.id, card]));
    const ofCards = view === "" || view === "list" || !VIEWS.some(([name]) => name === view);
    return html`${pageHeader(boardTitle(board), this.actions(), board?.description)}
      <div class="toolbar">
        <nav class="tabs" aria-label="Views">
          ${VIEWS.filter(([name]) => !store.limited || !["schedules", "scorecard"].includes(name)).map(([name, label]) => html`<a href=${hrefWith({ view: name, at: name && name !== "list" ? "" : store.route.at })} aria-current=${view === name ? "page" : nothing}>${label}</a>`)}
        </nav>
        ${when(ofCards && this.hasCards(), () => filters(cards))}
      </div>
      ${store.route.at ? timeSlider({ at: Number(store.route.at) }) : nothing}
      ${notice(this.list.error)}${restingAgents({})}
      ${view === "activity" ? activityFeed({ boardId: board?.id }) : view === "schedules" ? schedules({ boardId: board?.id }) : view === "scorecard" ? scorecard({ boardId: board?.id }) : view === "charts" ? charts({ boardId: board?.id }) : when(this.list.value, () => this.cards(cards, byId))}`;
  }

  /** A board can have cards although none is loaded, since they may all be archived or filtered out. */
  hasCards() {
    const { board } = this.props;
    return Boolean(this.list.value?.cards.length || (board ? [board] : store.boards).some(({ total }) => total));
  }

  actions() {
    const { board } = this.props;
    const travel = async () =>
      navigate(
        hrefWith({
          at: String((await call("workboard.events.head")).position),
          view: store.route.view === "list" ? "list" : "",
        }),
      );
    return html`${spending({ board })}${automationLink(board)}${when(board?.orchestration?.autoDispatch, () => chip(html`${icon("play")}<span class="wide-only">Starts by itself</span>`, "running"))}
    ${when(!store.route.at && !store.limited, () => html`<button class="quiet" aria-label="Time travel" @click=${() => runAction(travel)}>${icon("clock")}<span class="wide-only">Time travel</span></button>`)}
    ${iconButton("more", "More", (event) => openMenu(event, [{ label: "Refresh", action: () => store.reloadAll() }, ...exportItems(board?.id), ...(board ? boardMenu(board) : [])]))}
    ${when(
      store.writable,
      () =>
        html`<button aria-label="Dispatch" @click=${() => runAction(() => dispatch(board?.id))}>
            ${icon("play")}<span class="wide-only">Dispatch</span>
          </button>
          <button class="primary" aria-label="New card" aria-keyshortcuts="n" @click=${() => this.newCard()}>
            ${icon("plus")}<span class="wide-only">New card</span>
          </button>`,
    )}`;
  }

  /** @param {Card[]} cards
   * @param {Map<string, Card>} byId */
  cards(cards, byId) {
    const findings = this.findings.value ?? {};
    const { found, unloaded = {} } = this.list.value ?? {};
    const shown = store.route.at
      ? filtered(cards, store.route)
      : cards.filter((card) => found?.has(card.id) ?? !isArchived(card));
    const boards = store.boards.filter(({ total }) => total);
    if (!store.route.at && !boards.length && !cards.length)
      return when(store.boards.length, () => welcome(() => this.newCard("ready")));
    if (!this.hasCards())
      return emptyState(
        "No cards",
        store.route.at ? "The board had none at this moment." : "Write one, or let an agent do so.",
      );
    if (!shown.length)
      return emptyState(
        "No card matches",
        html`<a
          href=${hrefWith({ ...NO_FILTERS, archived: (this.props.board ? [this.props.board] : boards).some(({ total, archived }) => total !== archived) ? "" : "1" })}
          >Show all cards</a
        >`,
      );
    const toggle = (/** @type {Card} */ card) =>
      this.set(() => this.selected.delete(card.id) || this.selected.set(card.id, card));
    /** @type {import("./tile.js").TileContext} */
    const context = {
      findings,
      byId,
      elsewhere: this.elsewhere.value,
      manyBoards: !this.props.board && boards.length > 1,
      paging: { unloaded, loadMore: this.list.loadMore },
      hrefOf: (card) => hrefWith({ card: card.id }),
      selection: store.writable ? { has: (id) => this.selected.has(id), toggle } : undefined,
    };
    return html`${store.route.view === "list" ? cardTable({ cards: shown, context }) : cardColumns(shown, cards, context, store.writable ? this.newCard : undefined)}
    ${when(store.writable, () => bulkBar({ selected: this.selected, shown, boardId: this.props.board?.id, total: Object.values(unloaded).reduce((sum, more) => sum + more, shown.length) }))}`;
  }
}

/** @param {Card[]} cards */
const filters = (cards) =>
  html`<div class="filters" role="search">
    ${searchBox()}
    ${filterSelect("agent", "Agent", [[NOBODY, "Unassigned"], ...distinct(cards.map((card) => card.agentId))])}
    ${filterSelect("priority", "Priority", labelledChoices(PRIORITIES))}
    ${filterSelect("label", "Label", distinct(cards.flatMap((card) => card.labels)))}
    ${when(store.route.whole || cards.some((card) => card.parts), () =>
      filterSelect(
        "whole",
        "Part of",
        cards.filter((card) => card.parts).map(({ id, title }) => [id, title]),
      ),
    )}
    ${filterToggle("attention", "Needs attention")}${filterToggle("archived", "Archived")}
    ${when(
      Object.keys(NO_FILTERS).some((name) => name in store.route),
      () => iconButton("close", "Clear the filters", () => replaceRoute(NO_FILTERS)),
    )}
  </div>`;

/** @param {string | undefined} boardId */
const exportItems = (boardId) =>
  [
    ["json", "JSON", "json"],
    ["csv", "CSV", "csv"],
    ["markdown", "Markdown", "md"],
  ].map(([format, name, ending]) => ({
    label: `Export as ${name}`,
    action: async () => {
      const { at } = store.route;
      const { text } = await call("workboard.cards.exportAs", {
        format,
        boardId,
        atPosition: store.atPosition,
      });
      download(`${boardId ?? "workboard"}${at ? `-at-${at}` : ""}.${ending}`, text);
    },
  }));

export const cardsPage = define("wb-cards-page", CardsPage);
