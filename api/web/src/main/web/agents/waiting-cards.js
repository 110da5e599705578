import { html } from "lit";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { hrefWith } from "../core/router.js";
import { define, View } from "../core/view.js";

/** Each title takes a call, so the cards after these go by their ids. */
const MOST_TITLES = 10;

/** Links to the cards that wait for a repository. @extends {View<{ids: string[]}>} */
class WaitingCards extends View {
  answers = new Loader(
    this,
    () => this.props.ids.slice(0, MOST_TITLES),
    (ids) => Promise.all(ids.map((id) => call("workboard.cards.get", { id }))),
    { reloadOn: () => 0 },
  );

  render() {
    const titleOf = (/** @type {string} */ id) => this.answers.value?.find(({ card }) => card.id === id)?.card.title;
    return html`<ul class="waiting" aria-label="Waiting cards">
      ${this.props.ids.map((id) => html`<li><a dir="auto" href=${hrefWith({ card: id })}>${titleOf(id) ?? id.slice(0, 8)}</a></li>`)}
    </ul>`;
  }
}

export const waitingCards = define("wb-waiting-cards", WaitingCards);
