import { html, nothing } from "lit";
import { Refusal } from "../core/errors.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { isArchived, PRIORITIES, STATUSES } from "../logic/cards.js";
import { canMoveBack } from "../logic/changes.js";
import { labelsIn } from "../logic/draft.js";
import { counted, inWords, messageOf } from "../logic/words.js";
import { field, notice, when } from "../parts/markup.js";
import { openFormDialog } from "../parts/dialog.js";
import { icon, iconButton } from "../parts/icons.js";
import { openMenu } from "../parts/menu.js";
import { toast } from "../parts/toasts.js";
import { moveBack, setArchived } from "./card-actions.js";
import { changeCard } from "./change-card.js";

/**
 * @typedef {object} BulkProps
 * @property {Map<string, Card>} selected each card as it was when the user chose it
 * @property {Card[]} shown
 * @property {Map<string, Card>} byId
 */

/**
 * Shows the actions for the selected cards. They leave alone any that a filter hides.
 * @extends {View<BulkProps>}
 */
class BulkBar extends View {
  problem = "";
  /** @type {{done: number, of: number} | undefined} */
  progress;

  get chosen() {
    return this.props.shown.flatMap(({ id }) => this.props.selected.get(id) ?? []);
  }

  /**
   * Changes the selected cards one at a time. The server refuses a card that has changed since it was selected. The
   * first failure stops the loop, and the remaining cards stay selected.
   * @param {string} done
   * @param {(card: Card) => Promise<Card>} change
   * @param {{revert?: (was: Card, is: Card) => Promise<unknown>, revertible?: (was: Card, is: Card) => boolean, cards?: Card[]}} [options]
   */
  async apply(done, change, { revert, revertible = () => true, cards = this.chosen } = {}) {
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
      toast(`${done} ${counted(changed.length, "card")}.`, {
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
    const { selected, shown, byId } = this.props;
    for (const id of selected.keys()) if (!byId.has(id)) selected.delete(id);
    const { chosen, progress } = this;
    if (!chosen.length) {
      this.problem = "";
      return nothing;
    }
    const archived = !chosen.every(isArchived);
    const moves = STATUSES.map((status) => ({
      label: inWords(status),
      action: () =>
        this.apply("Moved", (card) => changeCard(card, "workboard.cards.move", { status }), {
          revert: moveBack,
          revertible: canMoveBack,
        }),
    }));
    const priorities = PRIORITIES.map((priority) => ({
      label: inWords(priority),
      action: () => this.patch("Changed", () => ({ priority })),
    }));
    const choose = (/** @type {Card[]} */ cards) => {
      selected.clear();
      for (const card of cards) selected.set(card.id, card);
      store.changed();
    };
    return html`<fieldset class="bulk" aria-label="Selected cards" ?disabled=${Boolean(progress)}>
      ${notice(this.problem)}
      ${progress ? html`<progress aria-label="Progress" max=${progress.of} value=${progress.done}></progress><strong>${progress.done.toLocaleString()} of ${progress.of.toLocaleString()}</strong>` : html`<strong>${chosen.length.toLocaleString()} selected</strong>`}
      ${when(selected.size > chosen.length, () => html`<span class="muted">${counted(selected.size - chosen.length, "hidden card")} will be left alone</span>`)}
      ${when(chosen.length < shown.length && !progress, () => html`<button class="quiet" @click=${() => choose(shown)}>Select all ${shown.length.toLocaleString()}</button>`)}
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
      ${iconButton("close", "Clear the selection", () => choose([]))}
    </fieldset>`;
  }

  confirmDelete() {
    const cards = this.chosen;
    openFormDialog(`Delete ${counted(cards.length, "card")}?`, {
      body: html`<p>This cannot be undone. Their history stays in the log.</p>`,
      confirm: "Delete",
      danger: true,
      submit: async () => void this.apply("Deleted", (card) => changeCard(card, "workboard.cards.delete"), { cards }),
    });
  }
}

export const bulkBar = define("wb-bulk-bar", BulkBar);
