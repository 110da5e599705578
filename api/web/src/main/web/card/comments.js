import { html, nothing } from "lit";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { write } from "../core/writes.js";
import { actorLabel, ago, when } from "../parts/markup.js";
import { composer } from "../parts/composer.js";
import { markdown } from "../parts/markdown.js";
import { entries, drawerSection } from "./part.js";

/**
 * Reads this many pages of a card's comments, from the latest back.
 * @param {object} query
 * @param {number} pages
 */
async function latestComments(query, pages) {
  let read = await call("workboard.cards.comments", query);
  for (let page = 1; page < pages && read.hasMore; page++) {
    const earlier = await call("workboard.cards.comments", { ...query, before: read.nextBefore });
    read = { ...earlier, comments: [...earlier.comments, ...read.comments] };
  }
  return read;
}

/**
 * Shows a card's comments with their authors, and a box for a new one.
 * @extends {View<{card: Card}>}
 */
class Comments extends View {
  pages = 1;

  all = new Loader(
    this,
    () => ({ id: this.props.card.id, atPosition: store.atPosition }),
    (query) => latestComments(query, this.pages),
    { reloadOn: () => [this.pages, this.props.card.metadata?.comments?.at(-1)] },
  );

  showEarlier = () => this.set(() => this.pages++);

  render() {
    const { card } = this.props;
    return drawerSection(
      "Comments",
      html`${when(this.all.value?.hasMore, () => html`<button @click=${this.showEarlier}>Show earlier comments</button>`)}
      ${entries(
        this.all.value?.comments ?? card.metadata?.comments,
        ({ body, author, createdAt }) =>
          html`<div class="line">
              ${author ? actorLabel(author) : nothing}<span class="muted">${ago(createdAt)}</span>
            </div>
            ${markdown(body)}`,
        "None yet.",
      )}
      ${when(store.writable, () => composer({ draftName: `comment.${card.id}`, label: "Add a comment", confirm: "Comment", send: (body) => write("workboard.cards.comment", { id: card.id, body }) }))}`,
    );
  }
}

export const comments = define("wb-comments", Comments);
