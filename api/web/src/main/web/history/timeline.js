import { html } from "lit";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { hrefWith } from "../core/router.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { counted, dateTime, inWords, valueInWords } from "../logic/words.js";
import { actorLabel, when } from "../parts/markup.js";

const PAGE = 500;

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
      const events = known?.events ?? [];
      if (known?.hasMore && events.length >= this.pages * PAGE) return known;
      const more = await call("workboard.cards.history", {
        id,
        afterPosition: events.at(-1)?.position,
        limit: PAGE,
        changes: true,
      });
      return { events: [...events, ...more.events], hasMore: more.hasMore };
    },
    { reloadOn: () => [store.changeCounts.cards, this.pages] },
  );

  render() {
    const events = this.history.value?.events ?? [];
    // The events of one write become one entry. Only a write's last event has `changes`, which marks where it ends.
    const writes = events.flatMap((event, index) =>
      event.changes
        ? [
            {
              event,
              types: events
                .slice(events.findLastIndex((earlier, at) => at < index && earlier.changes) + 1, index + 1)
                .map(({ type }) => type),
            },
          ]
        : [],
    );
    const isHeartbeat = (/** @type {{types: string[]}} */ { types }) => types.every((type) => type === "ClaimRenewed");
    const beats = writes.filter(isHeartbeat).length;
    return html`${when(beats, () => html`<label class="check"><input type="checkbox" @change=${() => this.set(() => (this.heartbeats = !this.heartbeats))} />Show ${counted(beats, "heartbeat")}</label>`)}
      <ol class="timeline">
        ${writes
          .filter((write) => this.heartbeats || !isHeartbeat(write))
          .map(
            ({ event, types }) =>
              html`<li>
                <div class="line">
                  <strong class="grow">${types.map(inWords).join(", ")}</strong
                  ><a
                    class="muted"
                    title="See the board at this moment"
                    href=${hrefWith({ at: String(event.position), view: "" })}
                    >${dateTime(event.at)}</a
                  >
                </div>
                ${actorLabel(event.actor)}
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
