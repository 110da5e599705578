import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { PRIORITIES, STATUSES } from "../logic/cards.js";
import { counted } from "../logic/words.js";
import { agentLabel, ago, priorityLabel, statusLabel, when } from "../parts/markup.js";
import { icon } from "../parts/icons.js";
import { boardLabel, selectBox, stateChips } from "./tile.js";

const PAGE = 200;

/** @type {Record<string, (card: Card) => string | number>} */
const SORTS = {
  Title: (card) => card.title.toLowerCase(),
  Status: (card) => STATUSES.indexOf(card.status),
  Priority: (card) => PRIORITIES.indexOf(card.priority),
  Agent: (card) => card.agentId ?? "",
  Updated: (card) => -card.updatedAt,
};

/**
 * Shows cards as a table that can be sorted by any column.
 * @extends {View<{cards: Card[], context: import("./tile.js").TileContext}>}
 */
class CardTable extends View {
  limit = PAGE;
  sort = "Status";
  direction = 1;

  /** @param {string} name */
  heading(name) {
    const choose = () =>
      this.set(() => Object.assign(this, { sort: name, direction: this.sort === name ? -this.direction : 1 }));
    const sorted = this.sort === name;
    return html`<th
      class=${name.toLowerCase()}
      aria-sort=${sorted ? (this.direction > 0 ? "ascending" : "descending") : nothing}
    >
      <button class="quiet" @click=${choose}>
        ${name}${when(sorted, () => icon(this.direction > 0 ? "down" : "up"))}
      </button>
    </th>`;
  }

  render() {
    const { cards, context } = this.props;
    const key = SORTS[this.sort];
    const sorted = cards.toSorted((a, b) => this.direction * (key(a) < key(b) ? -1 : Number(key(a) > key(b))));
    const total = Object.values(context.paging.unloaded).reduce((sum, more) => sum + more, cards.length);
    const showMore = () => {
      this.set(() => (this.limit += PAGE));
      if (this.limit > cards.length) STATUSES.forEach(context.paging.loadMore);
    };
    return html`<div class="scroller">
      <table class="cards">
        <thead>
          <tr>
            ${when(context.selection, () => html`<td></td>`)}${Object.keys(SORTS).map((name) => this.heading(name))}
          </tr>
        </thead>
        <tbody>
          ${repeat(
            sorted.slice(0, this.limit),
            (card) => card.id,
            (card) =>
              html`<tr ?data-open=${store.route.card === card.id}>
                ${when(context.selection, () => html`<td class="select">${selectBox(card, context)}</td>`)}
                <td class="title">
                  <div class="chips">
                    <a href=${context.hrefOf(card)} dir="auto">${card.title}</a
                    >${when(context.manyBoards, () => html`<small>${boardLabel(card)}</small>`)}${card.labels.map((label) => html`<span class="label">${label}</span>`)}${stateChips(card, context)}
                  </div>
                </td>
                <td>${statusLabel(card.status)}</td>
                <td class="priority">${priorityLabel(card.priority)}</td>
                <td class="agent">${card.agentId ? agentLabel(card.agentId) : nothing}</td>
                <td class="updated">${ago(card.updatedAt)}</td>
              </tr>`,
          )}
        </tbody>
      </table>
      ${when(total > Math.min(cards.length, this.limit), () => html`<button class="more" @click=${showMore}>Show more of ${counted(total, "card")}</button>`)}
    </div>`;
  }
}

export const cardTable = define("wb-card-table", CardTable);
