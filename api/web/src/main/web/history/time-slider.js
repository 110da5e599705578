import { html } from "lit";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { hrefWith, replaceRoute } from "../core/router.js";
import { define, View } from "../core/view.js";
import { dateTime, inWords, nameOfActor } from "../logic/words.js";
import { inputValue } from "../parts/markup.js";
import { icon, iconButton } from "../parts/icons.js";
import { runAction } from "../parts/toasts.js";

/**
 * Shows the bar with which the user picks a past position of the log to look at.
 * @extends {View<{at: number}>}
 */
class TimeSlider extends View {
  head = new Loader(
    this,
    () => true,
    () => call("workboard.events.head"),
    { minIntervalMs: 2000 },
  );
  moment = new Loader(
    this,
    () => this.props.at,
    (at) => call("workboard.events.read", { beforePosition: at + 1, limit: 1 }),
    { reloadOn: () => 0, keepOld: () => true },
  );

  /** @param {Event} event */
  async jump(event) {
    const to = new Date(inputValue(event)).getTime() + 59_999;
    if (to > 0)
      replaceRoute({
        at: String(
          (await call("workboard.events.read", { beforePosition: Number.MAX_SAFE_INTEGER, to, limit: 1 })).events[0]
            ?.position ?? 0,
        ),
      });
  }

  render() {
    const { at } = this.props;
    const head = Math.max(at, this.head.value?.position ?? 0);
    const event = this.moment.value?.events[0];
    const time = event ? dateTime(event.at) : "the very beginning";
    const step = (/** @type {number} */ by) => replaceRoute({ at: String(Math.max(0, Math.min(head, at + by))) });
    return html`<section class="time-slider" aria-label="Time travel">
      <p>
        ${icon("lock")}<span
          ><strong>Read-only: the board as of ${time}.</strong>
          ${event ? `${inWords(event.type)}, by ${nameOfActor(event.actor.id)}.` : ""}</span
        >
      </p>
      <div class="line">
        ${iconButton("back", "One event earlier", () => step(-1))}
        <input
          type="range"
          class="grow"
          aria-label="Moment"
          aria-valuetext=${time}
          min="0"
          max=${head}
          .value=${String(at)}
          @input=${(/** @type {Event} */ slid) => replaceRoute({ at: inputValue(slid) })}
        />
        ${iconButton("forward", "One event later", () => step(1))}
        <input
          type="datetime-local"
          aria-label="Go to a time"
          @change=${(/** @type {Event} */ chosen) => runAction(() => this.jump(chosen))}
        />
        <a class="button" href=${hrefWith({ at: "" })}>Back to now</a>
      </div>
    </section>`;
  }
}

export const timeSlider = define("wb-time-slider", TimeSlider);
