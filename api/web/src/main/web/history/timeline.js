import { html } from "lit";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { hrefWith } from "../core/router.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { isHeartbeat, writesOf } from "../logic/history.js";
import { counted, dateTime, inWords, nameOfActor, valueInWords } from "../logic/words.js";
import { actorLabel, notice, when } from "../parts/markup.js";

const PAGE = 500;
/** Heartbeats do not count towards a page, but one page takes no more than this many reads. */
const MOST_READS = 20;

/** @typedef {{events: LogEvent[], hasMore: boolean}} History */

/**
 * Shows a card's whole history. A history only grows, so each read asks only for the events after the last known one.
 * @extends {View<{id: string}>}
 */
class Timeline extends View {
  pages = 1;
  heartbeats = false;
  history = new Loader(
    this,
    () => this.props.id,
    async (id, /** @type {History | undefined} */ known) => {
      let { events, hasMore } = known ?? { events: [], hasMore: false };
      const isFull = () =>
        events.length >= this.pages * PAGE * MOST_READS ||
        writesOf(events).filter((write) => !isHeartbeat(write)).length >= this.pages * PAGE;
      if (hasMore && isFull()) return { events, hasMore };
      do {
        const more = await call("workboard.cards.history", {
          id,
          afterPosition: events.at(-1)?.position,
          limit: PAGE,
          changes: true,
        });
        events = [...events, ...more.events];
        hasMore = more.hasMore;
      } while (hasMore && !isFull());
      return { events, hasMore };
    },
    { reloadOn: () => [store.changeCounts.cards, this.pages] },
  );

  render() {
    const writes = writesOf(this.history.value?.events ?? []);
    const beats = writes.filter(isHeartbeat).length;
    return html`${when(beats, () => html`<label class="check"><input type="checkbox" @change=${() => this.set(() => (this.heartbeats = !this.heartbeats))} />Show ${counted(beats, "heartbeat")}</label>`)}
      <ol class="timeline">
        ${writes
          .filter((write) => this.heartbeats || !isHeartbeat(write))
          .map(
            ({ last: event, events }) =>
              html`<li>
                <div class="line">
                  <strong class="grow">${events.map(({ type }) => inWords(type)).join(", ")}</strong
                  ><a
                    class="muted"
                    title="See the board at this moment"
                    href=${hrefWith({ at: String(event.position), view: "" })}
                    >${dateTime(event.at)}</a
                  >
                </div>
                ${actorLabel(event.actor)}${events.map(({ redaction }) => redaction && notice(`Redacted by ${nameOfActor(redaction.actor.id)} on ${dateTime(redaction.at)}: ${redaction.reason}`, "info"))}
                <dl>
                  ${event.changes?.map(
                    ({ field, from, to }) =>
                      html`<dt>${inWords(field)}</dt>
                        <dd>
                          ${when(from !== undefined, () => html`<del>${valueInWords(field, from)}</del>`)}${when(from !== undefined && to !== undefined, () => html` → `)}${when(to !== undefined, () => html`<ins>${valueInWords(field, to)}</ins>`)}
                        </dd>`,
                  )}
                </dl>
              </li>`,
          )}
      </ol>
      ${when(this.history.value?.hasMore, () => html`<button class="more" @click=${() => this.set(() => this.pages++)}>Show later events</button>`)}`;
  }
}

export const timeline = define("wb-timeline", Timeline);
