import { html, nothing } from "lit";
import { hrefWith } from "../core/router.js";
import { write } from "../core/writes.js";
import { counted } from "../logic/words.js";
import { when } from "../parts/markup.js";
import { openDialog } from "../parts/dialog.js";

/**
 * @template {Named} T
 * @param {string} title
 * @param {T[]} cards
 * @param {(card: T) => string} [why]
 */
const group = (title, cards, why) =>
  when(
    cards.length,
    () =>
      html`<section>
        <h3>${title} <span class="count">${cards.length}</span></h3>
        <ul class="entries">
          ${cards.map((card) => html`<li><a href=${hrefWith({ card: card.cardId })}>${card.title}</a>${why ? html`<p class="muted">${why(card)}</p>` : nothing}</li>`)}
        </ul>
      </section>`,
  );

/**
 * Runs one dispatch pass, and opens a dialog that lists the cards that started and why the others did not.
 * @param {string | undefined} boardId
 */
export async function dispatch(boardId) {
  const pass = await write("workboard.cards.dispatch", { boardId });
  const named = (/** @type {Card[]} */ cards) => cards.map(({ id, title }) => ({ cardId: id, title }));
  const waiting = pass.skipped.filter(({ cardId }) => !pass.startFailures.some((failure) => failure.cardId === cardId));
  openDialog(
    pass.started.length ? `Started ${counted(pass.started.length, "worker")}` : "Nothing started",
    (close) =>
      html` <div
        class="fields"
        @click=${(/** @type {Event} */ event) => /** @type {Element} */ (event.target).closest("a") && close()}
      >
        ${when(!pass.started.length && !pass.skipped.length && !pass.startFailures.length, () => html`<p>No card is ready. Move one to Ready, or finish the cards that others wait for.</p>`)}
        ${group("Started", pass.started)}${group("Could not start", pass.startFailures, ({ error }) => error)}${group("Still waiting", waiting, ({ message }) => message)}
        ${group("Became ready", named(pass.promoted))}${group("Taken back from a silent worker", named(pass.reclaimed))}${group("Blocked", named(pass.blocked))}
      </div>`,
  );
}
