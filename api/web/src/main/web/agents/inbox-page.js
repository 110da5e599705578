import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { openQuestion } from "../card/question.js";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { hrefWith } from "../core/router.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { toAddress } from "../logic/address.js";
import { boardName } from "../logic/cards.js";
import { ago, chip, emptyState, notice, when } from "../parts/markup.js";
import { report } from "../parts/report.js";
import { pageHeader } from "../shell/page-header.js";
import { remedy } from "./remedies.js";
import { waitingCards } from "./waiting-cards.js";

const MOST_ITEMS = 200;

/** @type {Record<string, [string, string]>} */
const KINDS = {
  agent: ["Agent", "danger"],
  repository: ["Repository", "danger"],
  schedule: ["Schedule", "warn"],
  question: ["Question", "warn"],
  review: ["Review", "warn"],
  plan: ["Plan", "warn"],
  held: ["Held up", "danger"],
  grant: ["Grant", "warn"],
  follow_up: ["Follow-up", "warn"],
  blocked: ["Blocked", "danger"],
};

/** @param {string | undefined} id */
function nameOfBoard(id) {
  const board = store.boards.find((known) => known.id === id);
  return board ? boardName(board, store.boards) : id;
}

/** @param {InboxItem} item */
function addressOf({ scheduleId, boardId, cardId, sessionKey }) {
  if (scheduleId) return toAddress({ boardId, view: "schedules" });
  return cardId ? hrefWith({ card: cardId }) : sessionKey && toAddress({ session: sessionKey, view: "dashboard" });
}

/** @param {InboxItem} item */
function draw(item) {
  const { kind, title, detail, since, cardId, boardId, question, waiting } = item;
  const href = addressOf(item);
  return html`<li aria-label=${title}>
    <div class="line">
      ${chip(...KINDS[kind])}
      <h2 class="grow" dir="auto">${href ? html`<a href=${href}>${title}</a>` : title}</h2>
      <small>${nameOfBoard(boardId)}</small>
    </div>
    ${
      cardId && question
        ? openQuestion(cardId, question)
        : html`<div class="line">
            ${report(detail ?? "", since && html`<span class="muted">${ago(since)}</span>`)}${remedy(item)}
          </div>`
    }
    ${waiting && waitingCards({ ids: waiting })}
  </li>`;
}

/** Lists all that waits for a person, with the means to settle each. @extends {View<{}>} */
class InboxPage extends View {
  changes = 0;
  inbox = new Loader(
    this,
    () => true,
    () => call("workboard.inbox.read", { limit: MOST_ITEMS }),
    // No event announces that a schedule has skipped a firing.
    { reloadOn: () => [store.changeCounts.cards, this.changes], pollMs: () => 60_000 },
  );

  connectedCallback() {
    super.connectedCallback();
    this.onServer("board.changed", () => this.set(() => this.changes++));
  }

  render() {
    const { items, total = 0, hasMore } = this.inbox.value ?? {};
    document.title = "Inbox · Workboard";
    return html`${pageHeader("Inbox", nothing, "All that waits for a person")}${notice(this.inbox.error)}
      <div class="scroller">
        ${when(items?.length === 0, () => emptyState("Nothing waits for you", "Questions, reviews, requests of widgets and whatever is held up or blocked show here."))}
        <ul class="inbox">
          ${repeat(items ?? [], (item) => item.kind + item.boardId + (item.scheduleId ?? item.repository ?? item.cardId ?? item.agentId ?? item.sessionKey ?? item.title), draw)}
        </ul>
        ${when(hasMore, () => html`<p class="muted">These are the first ${MOST_ITEMS} of ${total.toLocaleString()}.</p>`)}
      </div>`;
  }
}

export const inboxPage = define("wb-inbox-page", InboxPage);
