import { html } from "lit";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { define, View } from "../core/view.js";
import { messageOf } from "../logic/words.js";
import { field, notice, statusMark, inputValue } from "../parts/markup.js";
import { entries } from "./part.js";

/**
 * Lets the user search for a card and pick it.
 * @extends {View<{except: string[], pick: (id: string) => Promise<unknown>}>}
 */
class CardPicker extends View {
  text = "";
  error = "";
  found = new Loader(
    this,
    () => this.text.trim(),
    (text) => call("workboard.cards.search", { text: text && `${text}*`, limit: 20 }),
    { keepOld: () => true },
  );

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
