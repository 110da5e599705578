import { html } from "lit";
import { call } from "../core/gateway.js";
import { Loader } from "../core/loader.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { isWorkedOn } from "../logic/cards.js";
import { inWords, span } from "../logic/words.js";
import { ago, chip, when } from "../parts/bits.js";
import { entries, ifPresent, part } from "./part.js";

/** @type {Record<string, string>} */
export const OUTCOME_TONES = {
  running: "running",
  succeeded: "done",
  passed: "done",
  failed: "danger",
  blocked: "danger",
  error: "danger",
  warning: "warn",
};

/** @extends {View<{card: Card}>} */
class Runs extends View {
  attempts = new Loader(
    this,
    () => ifPresent(this.props.card),
    (query) => call("workboard.cards.runs", query),
    { when: () => this.props.card.updatedAt },
  );

  /** Output causes no event, so it is read again while the worker runs. */
  output = new Loader(
    this,
    () => ifPresent(this.props.card),
    (query) => call("workboard.cards.logs", query),
    { when: () => (isWorkedOn(this.props.card) ? performance.now() : this.props.card.updatedAt), pause: 2000 },
  );

  render() {
    const { metadata } = this.props.card;
    return html`${part(
      "Attempts",
      entries(
        (this.attempts.value ?? metadata)?.attempts?.toReversed(),
        ({ status, engine, model, mode, startedAt, endedAt, error }) =>
          html` <div class="line">
              ${chip(inWords(status), OUTCOME_TONES[status])}<span class="grow"
                >${[engine, model, mode].filter(Boolean).join(" · ")}</span
              ><span class="muted">${ago(startedAt)}${endedAt ? `, for ${span(endedAt - startedAt)}` : ""}</span>
            </div>
            ${when(error, () => html`<p>${error}</p>`)}`,
        "Nobody has tried this card yet.",
      ),
    )}
    ${when(!store.route.at, () =>
      part(
        "Output",
        entries(
          this.output.value?.runs.toReversed(),
          ({ runId, output, truncated }) =>
            html`<div class="line"><code>${runId}</code>${when(truncated, () => chip("Only the end is kept"))}</div>
              <pre tabindex="0">${output || "(nothing)"}</pre>`,
          "Output is kept for workers that this server runs itself.",
        ),
      ),
    )}
    ${part(
      "Worker log",
      entries(
        metadata?.workerLogs?.toReversed(),
        ({ level, message, createdAt }) =>
          html`<div class="line">
            ${chip(inWords(level), OUTCOME_TONES[level])}<span class="grow">${message}</span
            ><span class="muted">${ago(createdAt)}</span>
          </div>`,
        "Empty.",
      ),
    )}`;
  }
}

export const runs = define("wb-runs", Runs);
