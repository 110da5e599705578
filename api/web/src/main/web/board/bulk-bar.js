import { html, nothing } from "lit";
import { call, Refusal } from "../core/connection.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { isArchived, PRIORITIES, STATUSES } from "../logic/cards.js";
import { counted, inWords, messageOf } from "../logic/words.js";
import { field, notice, when } from "../parts/markup.js";
import { openFormDialog } from "../parts/dialog.js";
import { icon, iconButton } from "../parts/icons.js";
import { openMenu } from "../parts/menu.js";
import { toast } from "../parts/toasts.js";
import { moveBack, setArchived } from "./card-actions.js";

/**
 * @typedef {object} BulkProps
 * @property {Map<string, Card>} selected each card as it was when the user chose it
 * @property {Card[]} shown
 * @property {Map<string, Card>} byId
 */

/**
 * Shows the actions for the selected cards.
 * @extends {View<BulkProps>}
 */
class BulkBar extends View {
  problem = "";
  busy = false;

  /**
   * Changes the selected cards one at a time. The server refuses a card that has changed since it was selected. The
   * first failure stops the loop, and the remaining cards stay selected.
   * @param {string} done
   * @param {(card: Card) => Promise<{card: Card}>} change
   * @param {(was: Card, is: Card) => Promise<unknown>} [revert]
   */
  async apply(done, change, revert) {
    const { selected } = this.props;
    const release = store.pauseUpdates();
    /** @type {[Card, Card][]} */
    const changed = [];
    this.set(() => Object.assign(this, { busy: true, problem: "" }));
    for (const card of [...selected.values()]) {
      try {
        changed.push([card, (await change(card)).card]);
        selected.delete(card.id);
      } catch (error) {
        const latest = error instanceof Refusal ? error.conflict : undefined;
        if (latest) selected.set(card.id, latest);
        this.problem = `Stopped at “${card.title}”: ${latest ? "it has changed since you selected it. Look at it, then try again." : messageOf(error)}`;
        break;
      }
    }
    this.busy = false;
    release();
    if (changed.length)
      toast(`${done} ${counted(changed.length, "card")}.`, {
        undo: revert && (() => Promise.all(changed.map(([was, is]) => revert(was, is)))),
      });
    store.changed();
  }

  /** @param {string} done
   * @param {(card: Card) => object} patch */
  patch(done, patch) {
    return this.apply(done, (card) =>
      call("workboard.cards.update", { id: card.id, expectedUpdatedAt: card.updatedAt, patch: patch(card) }),
    );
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
    if (!selected.size) {
      this.problem = "";
      return nothing;
    }
    const archived = ![...selected.values()].every(isArchived);
    const moves = STATUSES.map((status) => ({
      label: inWords(status),
      action: () =>
        this.apply(
          "Moved",
          (card) => call("workboard.cards.move", { id: card.id, status, expectedUpdatedAt: card.updatedAt }),
          moveBack,
        ),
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
    return html`<fieldset class="bulk" aria-label="Selected cards" ?disabled=${this.busy}>
      ${notice(this.problem)}
      <strong>${selected.size.toLocaleString()} selected</strong>
      ${when(selected.size < shown.length, () => html`<button class="quiet" @click=${() => choose(shown)}>Select all ${shown.length.toLocaleString()}</button>`)}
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
        @click=${() => this.prompt("Add label", "Label", (label) => this.patch("Labelled", (card) => ({ labels: [...card.labels, label] })))}
      >
        Label…
      </button>
      <button
        @click=${() =>
          this.apply(
            archived ? "Archived" : "Restored",
            (card) => setArchived(card, archived),
            (was, is) => setArchived(is, isArchived(was)),
          )}
      >
        ${archived ? "Archive" : "Restore"}
      </button>
      <button @click=${this.confirmDelete}>Delete…</button>
      ${iconButton("close", "Clear the selection", () => choose([]))}
    </fieldset>`;
  }

  confirmDelete() {
    openFormDialog(`Delete ${counted(this.props.selected.size, "card")}?`, {
      body: html`<p>This cannot be undone. Their history stays in the log.</p>`,
      confirm: "Delete",
      danger: true,
      submit: async () =>
        void this.apply("Deleted", (card) =>
          call("workboard.cards.delete", { id: card.id, expectedUpdatedAt: card.updatedAt }),
        ),
    });
  }
}

export const bulkBar = define("wb-bulk-bar", BulkBar);
