import { html } from "lit";
import { drawerSection } from "../card/part.js";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { hrefWith } from "../core/router.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { write } from "../core/writes.js";
import { receiptInWords } from "../logic/receipt.js";
import { openFormDialog } from "../parts/dialog.js";
import { download, field, notice, when } from "../parts/markup.js";
import { toast } from "../parts/toasts.js";
import { shortHash } from "./names.js";

/** @param {Card} card */
const askToRevert = ({ id, title }) =>
  openFormDialog(`Revert “${title}”?`, {
    confirm: "Revert",
    danger: true,
    body: html`<p>
        A new card undoes its commit. That is checked and reviewed like any change, and needs no agent unless it
        conflicts.
      </p>
      ${field("Reason", html`<input name="reason" required maxlength="2000" autofocus />`)}`,
    submit: async ({ reason }) => {
      const { card } = await write("workboard.cards.revert", { id, reason });
      toast(`Made “${card.title}”.`, { href: hrefWith({ card: card.id }) });
    },
  });

/** Tells in words what a landed change's receipt says. @extends {View<{card: Card, change: CardChange}>} */
class Landing extends View {
  answer = new Loader(
    this,
    () => this.props.change.landedCommit,
    (id) => call("workboard.receipts.get", { id }),
    { reloadOn: () => 0 },
  );

  render() {
    const { card, change } = this.props;
    const receipt = this.answer.value?.receipt;
    const save = () => download(`${change.landedCommit?.slice(0, 12)}.receipt.json`, JSON.stringify(receipt));
    return drawerSection(
      "Receipt",
      html`${notice(this.answer.error)}
        ${when(change.revertedBy, () => notice(html`It was reverted by the commit ${shortHash(change.revertedBy)}.`, "warn"))}
        ${receipt && receiptInWords(receipt.payload).map((sentence) => html`<p>${sentence}</p>`)}
        <div class="chips">
          ${when(receipt, () => html`<button @click=${save}>Download the receipt</button>`)}
          ${when(store.writable && !change.revertedBy, () => html`<button @click=${() => askToRevert(card)}>Revert…</button>`)}
        </div>`,
    );
  }
}

export const landing = define("wb-landing", Landing);
