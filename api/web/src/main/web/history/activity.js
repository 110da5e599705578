import { html } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { hrefWith } from "../core/router.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { distinct } from "../logic/cards.js";
import { dateTime, inWords, valueInWords } from "../logic/words.js";
import { actorLabel, emptyState, filterSelect, notice, when, labelledChoices } from "../parts/markup.js";

const PAGE = 100;
const MAX_EVENTS = 1000;

/** @type {Record<string, string[]>} */
const KINDS = {
  created: ["CardCreated", "CardImported"],
  moves: ["CardMoved"],
  edits: ["CardEdited", "CardArchived", "CardRestored", "CardDeleted", "LinkAdded", "LinksRemoved"],
  claims: ["CardClaimed", "ClaimReleased", "ClaimLapsed", "CardReclaimed", "LaunchAccepted"],
  heartbeats: ["ClaimRenewed"],
  finished: ["CardCompleted", "RunEnded"],
  failures: ["CardFailed", "LaunchFailed", "ProtocolViolated", "RetriesExhausted", "RunStopped"],
  comments: ["CommentAdded"],
  evidence: ["ProofAdded", "ArtifactAdded", "AttachmentAdded"],
  boards: [
    "BoardCreated",
    "BoardConfigured",
    "BoardArchived",
    "BoardRestored",
    "BoardDeleted",
    "AutoDispatchAuthorised",
  ],
  access: ["KeyIssued", "KeyRevoked", "EventRedacted"],
};

/**
 * Shows the event log, with the newest event first.
 * @extends {View<{boardId: string | undefined, byId: Map<string, Card>}>}
 */
class ActivityFeed extends View {
  limit = PAGE;
  /**
   * The feed shows the events before this position. It stays at the maximum, which keeps the feed live, until the user
   * pages back further than one read can hold.
   */
  cursor = Number.MAX_SAFE_INTEGER;
  feed = new Loader(
    this,
    () => ({
      boardId: this.props.boardId,
      actorId: store.route.actor,
      types: KINDS[store.route.type ?? ""],
      beforePosition: this.cursor,
      limit: this.limit,
    }),
    (query) => call("workboard.events.read", query),
    { minIntervalMs: 1000, keepOld: () => true },
  );

  older() {
    const { events = [], position = 0 } = this.feed.value ?? {};
    this.set(() =>
      this.limit < MAX_EVENTS && events.length === this.limit
        ? (this.limit += PAGE)
        : Object.assign(this, { cursor: position, limit: PAGE }),
    );
  }

  /** @param {LogEvent} event */
  subject({ stream }) {
    return stream.type === "card"
      ? html`<a href=${hrefWith({ card: stream.id })}
          >${this.props.byId.get(stream.id)?.title ?? `Card ${stream.id.slice(0, 8)}`}</a
        >`
      : `${inWords(stream.type)} ${stream.id}`;
  }

  render() {
    const events = this.feed.value?.events;
    return html`<div class="filters below">
        ${filterSelect("type", "Kind of event", labelledChoices(Object.keys(KINDS)))}${filterSelect("actor", "Actor", distinct(events?.map(({ actor }) => actor.id) ?? []))}
        ${when(this.cursor < Number.MAX_SAFE_INTEGER, () => html`<button class="filter" @click=${() => this.set(() => (this.cursor = Number.MAX_SAFE_INTEGER))}>Back to the newest</button>`)}
      </div>
      ${notice(this.feed.error)}
      <div class="scroller" tabindex="0">
        ${when(events?.length === 0, () => emptyState("Nothing has happened", "Every change shows here, with who made it."))}
        <ol class="feed">
          ${repeat(
            events ?? [],
            ({ position }) => position,
            (event) =>
              html`<li>
                <a
                  class="muted"
                  title="See the board at this moment"
                  href=${hrefWith({ at: String(event.position), view: "" })}
                  >${dateTime(event.at)}</a
                >
                ${actorLabel(event.actor)}<strong>${inWords(event.type)}</strong><span>${this.subject(event)}</span
                ><span class="muted">${detail(event)}</span>
              </li>`,
          )}
        </ol>
        ${when(this.feed.value?.hasMore, () => html`<button class="more" @click=${this.older}>Show older</button>`)}
      </div>`;
  }
}

/** @param {LogEvent} event */
const detail = ({ type, data }) =>
  type === "CardMoved" ? `${inWords(String(data.from))} → ${inWords(String(data.to))}` : valueInWords("", data);

export const activityFeed = define("wb-activity-feed", ActivityFeed);
