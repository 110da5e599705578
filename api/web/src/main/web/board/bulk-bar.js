import { html, nothing } from "lit";
import { Refusal } from "../core/errors.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { matchFor, parentsFirst } from "../logic/card-lists.js";
import { isArchived, PRIORITIES, relatives, STATUSES } from "../logic/cards.js";
import { canMoveBack, hasChanged } from "../logic/changes.js";
import { labelsIn } from "../logic/draft.js";
import { counted, inWords, messageOf } from "../logic/words.js";
import { field, notice, when } from "../parts/markup.js";
import { openFormDialog } from "../parts/dialog.js";
import { icon, iconButton } from "../parts/icons.js";
import { openMenu } from "../parts/menu.js";
import { runAction, toast } from "../parts/toasts.js";
import { moveBack, setArchived } from "./card-actions.js";
import { readAllMatching } from "./card-lists.js";
import { changeCard } from "./change-card.js";

const MOST_NAMED = 15;

const filtersNow = () => JSON.stringify(matchFor(store.route));

/**
 * @typedef {object} BulkProps
 * @property {Map<string, Card>} selected each card as it was when the user chose it
 * @property {Card[]} shown
 * @property {number} total how many cards pass the filters, loaded or not
 * @property {string | undefined} boardId
 */

/**
 * Shows the actions for the selected cards. They leave alone any that a filter hides.
 * @extends {View<BulkProps>}
 */
class BulkBar extends View {
  problem = "";
  /** @type {{done: number, of: number} | undefined} */
  progress;

  /** The cards that "Select all" has found, and the filters that it found them with. */
  all = { filters: "", ids: /** @type {string[]} */ ([]) };

  get chosen() {
    const found = this.all.filters === filtersNow() ? this.all.ids : [];
    const ids = new Set([...this.props.shown.map(({ id }) => id), ...found]);
    return [...ids].flatMap((id) => this.props.selected.get(id) ?? []);
  }

  /** @param {Card[]} cards */
  choose(cards) {
    this.props.selected.clear();
    for (const card of cards) this.props.selected.set(card.id, card);
    store.changed();
  }

  async selectAll() {
    const filters = filtersNow();
    const cards = await readAllMatching(this.props.boardId, store.route);
    this.all = { filters, ids: cards.map(({ id }) => id) };
    this.choose(cards);
  }

  /** A parent's move may settle its child, which is no change by somebody else. @param {Status} status */
  move(status) {
    const cards = parentsFirst(this.chosen);
    const ids = new Set(cards.map(({ id }) => id));
    const matters = (/** @type {Card} */ seen, /** @type {Card} */ latest) =>
      hasChanged(
        relatives(seen, "parent").some((id) => ids.has(id)) && ["todo", "ready"].includes(latest.status)
          ? { ...seen, status: latest.status }
          : seen,
        latest,
      );
    return this.apply("Moved", (card) => changeCard(card, "workboard.cards.move", { status }, matters), {
      revert: moveBack,
      revertible: canMoveBack,
      cards,
      aside: (moved) => {
        const elsewhere = moved.filter((card) => card.status !== status).length;
        return elsewhere
          ? ` ${elsewhere} of them did not stay in ${inWords(status)}, because of a parent or a date.`
          : "";
      },
    });
  }

  /**
   * Changes the selected cards one at a time. The server refuses a card that has changed since it was selected. The
   * first failure stops the loop, and the remaining cards stay selected.
   * @param {string} done
   * @param {(card: Card) => Promise<Card>} change
   * @param {{revert?: (was: Card, is: Card) => Promise<unknown>, revertible?: (was: Card, is: Card) => boolean, cards?: Card[], aside?: (changed: Card[]) => string}} [options]
   */
  async apply(done, change, { revert, revertible = () => true, cards = this.chosen, aside = () => "" } = {}) {
    const { selected } = this.props;
    const release = store.pauseUpdates();
    /** @type {[Card, Card][]} */
    const changed = [];
    this.problem = "";
    for (const card of cards) {
      this.set(() => (this.progress = { done: changed.length, of: cards.length }));
      try {
        changed.push([card, await change(card)]);
        selected.delete(card.id);
      } catch (error) {
        const latest = error instanceof Refusal ? error.conflict : undefined;
        if (latest) selected.set(card.id, latest);
        this.problem = `Stopped at “${card.title}”: ${latest ? "it has changed since you selected it. Look at it, then try again." : messageOf(error)}`;
        break;
      }
    }
    this.progress = undefined;
    release();
    const undo = revert && (() => Promise.all(changed.map(([was, is]) => revert(was, is))));
    if (changed.length)
      toast(`${done} ${counted(changed.length, "card")}.${aside(changed.map(([, is]) => is))}`, {
        undo: changed.every(([was, is]) => revertible(was, is)) ? undo : undefined,
      });
    store.changed();
  }

  /** @param {string} done @param {(card: Card) => object} patch */
  patch(done, patch) {
    return this.apply(done, (card) => changeCard(card, "workboard.cards.update", { patch: patch(card) }));
  }

  /** @param {string} title
   * @param {string} label
   * @param {(text: string) => unknown} then */
  prompt(title, label, then) {
    openFormDialog(title, {
      confirm: title,
      body: field(label, html`<input name="text" autofocus />`),
      submit: async ({ text }) => void then(text),
    });
  }

  render() {
    const { selected, total } = this.props;
    const { chosen, progress } = this;
    if (!chosen.length) {
      this.problem = "";
      return nothing;
    }
    const archived = !chosen.every(isArchived);
    const moves = STATUSES.map((status) => ({
      label: inWords(status),
      action: () => this.move(status),
    }));
    const priorities = PRIORITIES.map((priority) => ({
      label: inWords(priority),
      action: () => this.patch("Changed", () => ({ priority })),
    }));
    return html`<fieldset class="bulk" aria-label="Selected cards" ?disabled=${Boolean(progress)}>
      ${notice(this.problem)}
      ${progress ? html`<progress aria-label="Progress" max=${progress.of} value=${progress.done}></progress><strong>${progress.done.toLocaleString()} of ${progress.of.toLocaleString()}</strong>` : html`<strong>${chosen.length.toLocaleString()} selected</strong>`}
      ${when(selected.size > chosen.length, () => html`<span class="muted">${counted(selected.size - chosen.length, "hidden card")} will be left alone</span>`)}
      ${when(chosen.length < total && !progress, () => html`<button class="quiet" @click=${() => runAction(() => this.selectAll())}>Select all ${total.toLocaleString()}</button>`)}
      <button aria-haspopup="menu" @click=${(/** @type {Event} */ event) => openMenu(event, moves)}>
        Move to${icon("down")}
      </button>
      <button aria-haspopup="menu" @click=${(/** @type {Event} */ event) => openMenu(event, priorities)}>
        Priority${icon("down")}
      </button>
      <button
        @click=${() => this.prompt("Assign", "Agent, or empty for nobody", (agentId) => this.patch("Assigned", () => ({ agentId })))}
      >
        Assign…
      </button>
      <button
        @click=${() => this.prompt("Add label", "Label", (label) => this.patch("Labelled", (card) => ({ labels: [...card.labels, ...labelsIn(label)] })))}
      >
        Label…
      </button>
      <button
        @click=${() =>
          this.apply(archived ? "Archived" : "Restored", (card) => setArchived(card, archived), {
            revert: (was, is) => setArchived(is, isArchived(was)),
          })}
      >
        ${archived ? "Archive" : "Restore"}
      </button>
      <button @click=${this.confirmDelete}>Delete…</button>
      ${iconButton("close", "Clear the selection", () => this.choose([]))}
    </fieldset>`;
  }

  confirmDelete() {
    const cards = this.chosen;
    openFormDialog(`Delete ${counted(cards.length, "card")}?`, {
      body: html`<ul class="names">
          ${cards.slice(0, MOST_NAMED).map(({ title }) => html`<li dir="auto">${title}</li>`)}
        </ul>
        ${when(cards.length > MOST_NAMED, () => html`<p>And ${(cards.length - MOST_NAMED).toLocaleString()} more.</p>`)}
        <p>This cannot be undone. Their history stays in the log.</p>`,
      confirm: "Delete",
      danger: true,
      submit: async () => void this.apply("Deleted", (card) => changeCard(card, "workboard.cards.delete"), { cards }),
    });
  }
}

export const bulkBar = define("wb-bulk-bar", BulkBar);
