import { html } from "lit";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { define, View } from "../core/view.js";
import { isIdPrefix } from "../logic/cards.js";
import { messageOf } from "../logic/words.js";
import { field, notice, statusMark, inputValue } from "../parts/markup.js";
import { entries } from "./part.js";

/** Finds cards by their words, or one card by the start of its id. @param {string} text */
async function findCards(text) {
  const { cards } = await call("workboard.cards.search", { text: text && `${text}*`, limit: 20 });
  const byId =
    isIdPrefix(text) && (await call("workboard.cards.resolve", { prefix: text.toLowerCase() }).catch(() => undefined));
  return { cards: byId ? [byId.card, ...cards.filter(({ id }) => id !== byId.card.id)] : cards };
}

/**
 * Lets the user search for a card and pick it.
 * @extends {View<{except: string[], pick: (id: string) => Promise<unknown>}>}
 */
class CardPicker extends View {
  text = "";
  error = "";
  found = new Loader(this, () => this.text.trim(), findCards, { keepOld: () => true });

  render() {
    const cards = this.found.value?.cards.filter(({ id }) => !this.props.except.includes(id));
    const pick = (/** @type {string} */ id) =>
      this.props.pick(id).catch((error) => this.set(() => (this.error = messageOf(error))));
    return html`<div class="fields picker">
      ${field("Find a card", html`<input type="search" autofocus @input=${(/** @type {Event} */ event) => this.set(() => (this.text = inputValue(event)))} />`)}
      ${notice(this.error || this.found.error)}
      ${entries(cards, ({ id, title, status }) => html`<button class="quiet" @click=${() => pick(id)}>${statusMark(status)}${title}</button>`, cards ? "No card matches." : "")}
    </div>`;
  }
}

export const cardPicker = define("wb-card-picker", CardPicker);
