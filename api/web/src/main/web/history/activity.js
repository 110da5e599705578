import { html } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { hrefWith } from "../core/router.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";

import { dateTime, inWords, valueInWords } from "../logic/words.js";
import {
  actorLabel,
  emptyState,
  filterSelect,
  filterToggle,
  notice,
  searchBox,
  when,
  labelledChoices,
} from "../parts/markup.js";

const PAGE = 100;
const MAX_EVENTS = 1000;
/** One read looks at only a stretch of the log. The feed goes back this many stretches before the user must ask. */
const MOST_READS = 5;

/** @type {Record<string, string[]>} */
const KINDS = {
  created: ["CardCreated", "CardImported"],
  moves: ["CardMoved"],
  edits: ["CardEdited", "CardArchived", "CardRestored", "CardDeleted", "LinkAdded", "LinksRemoved"],
  claims: ["CardClaimed", "ClaimReleased", "ClaimLapsed", "CardReclaimed", "LaunchAccepted"],
  heartbeats: ["ClaimRenewed"],
  finished: ["CardMoved", "CardCreated"],
  failures: ["CardFailed", "LaunchFailed", "ProtocolViolated", "RetriesExhausted", "RunStopped"],
  comments: ["CommentAdded"],
  gate: [
    "ChangeSubmitted",
    "CheckRan",
    "ChangeApproved",
    "ChangeReturned",
    "ChangeHeld",
    "PullRequestUpdated",
    "PullRequestClosed",
    "ChangeLanded",
    "GateOverridden",
  ],
  questions: ["QuestionAsked", "QuestionAnswered"],
  usage: ["UsageRecorded", "AlertRaised"],
  agents: ["AgentCooledDown", "AgentPaused", "AgentResumed", "RunInterrupted", "RetryScheduled"],
  evidence: ["ProofAdded", "ArtifactAdded", "AttachmentAdded"],
  boards: [
    "BoardCreated",
    "BoardConfigured",
    "BoardArchived",
    "BoardRestored",
    "BoardDeleted",
    "AutoDispatchAuthorised",
    "PolicySet",
  ],
  access: ["KeyIssued", "KeyRevoked", "EventRedacted"],
};

/** @param {{beforePosition: number, limit: number}} query */
async function readFeed(query) {
  let feed = await call("workboard.events.read", query);
  for (let reads = 1; reads < MOST_READS && feed.hasMore && feed.events.length < query.limit; reads++) {
    const older = await call("workboard.events.read", {
      ...query,
      beforePosition: feed.position,
      limit: query.limit - feed.events.length,
    });
    feed = { ...older, events: [...feed.events, ...older.events] };
  }
  return feed;
}

/**
 * Shows the event log, with the newest event first.
 * @extends {View<{boardId: string | undefined}>}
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
      toStatus: store.route.type === "finished" ? "done" : undefined,
      heartbeats: Boolean(store.route.heartbeats) || store.route.type === "heartbeats",
      text: store.route.q,
      titles: true,
      beforePosition: this.cursor,
      limit: this.limit,
    }),
    readFeed,
    { minIntervalMs: 1000, keepOld: () => true },
  );
  actors = new Loader(
    this,
    () => true,
    () => call("workboard.events.actors"),
    { minIntervalMs: 5000 },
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
  subject({ stream, title }) {
    return stream.type === "card"
      ? html`<a href=${hrefWith({ card: stream.id })} title=${title ?? stream.id}
          >${title ?? `Card ${stream.id.slice(0, 8)}`}</a
        >`
      : `${inWords(stream.type)} ${stream.id}`;
  }

  render() {
    const events = this.feed.value?.events;
    return html`<div class="filters below">
        ${searchBox()}${filterSelect("type", "Kind of event", labelledChoices(Object.keys(KINDS)))}${filterSelect("actor", "Actor", this.actors.value?.actors ?? [])}${filterToggle("heartbeats", "Heartbeats")}
        ${when(this.cursor < Number.MAX_SAFE_INTEGER, () => html`<button class="filter" @click=${() => this.set(() => (this.cursor = Number.MAX_SAFE_INTEGER))}>Back to the newest</button>`)}
      </div>
      ${notice(this.feed.error)}
      <div class="scroller" tabindex="0">
        ${when(events?.length === 0, () => (this.feed.value?.hasMore ? emptyState("Nothing recent matches", "Older events may.") : emptyState("No events", "Every change that the filters match shows here, with who made it.")))}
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
                ><span class="muted" title=${detail(event)}>${detail(event)}</span>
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
