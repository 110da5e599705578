import { html } from "lit";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { write } from "../core/writes.js";
import { isWorkedOn } from "../logic/cards.js";
import { inWords, formatDuration, withoutEscapes } from "../logic/words.js";
import { composer } from "../parts/composer.js";
import { ago, chip, when } from "../parts/markup.js";
import { toast } from "../parts/toasts.js";
import { hostsSection } from "./hosts.js";
import { transcript } from "./transcript.js";
import { entries, queryUnlessPast, drawerSection } from "./part.js";

/** @type {Record<string, string>} */
export const OUTCOME_TONES = {
  running: "running",
  succeeded: "done",
  completed: "done",
  asked: "warn",
  no_result: "warn",
  rate_limited: "warn",
  over_budget: "warn",
  timed_out: "danger",
  passed: "done",
  failed: "danger",
  blocked: "danger",
  error: "danger",
  warning: "warn",
};

/** Draws the box in which a person gives a running worker a message. @param {Card} card */
const steerBox = ({ id, status }) =>
  when(store.writable && status === "running", () =>
    composer({
      draftName: `steer.${id}`,
      label: "Tell the agent something while it works",
      confirm: "Steer",
      send: (message) =>
        write("workboard.cards.steer", { id, message }).then(() =>
          toast("Sent. It keeps its work, and goes on with your message."),
        ),
    }),
  );

/**
 * Shows a card's attempts, its workers' output and its worker log.
 * @extends {View<{card: Card}>}
 */
class Runs extends View {
  attempts = new Loader(
    this,
    () => queryUnlessPast(this.props.card),
    (query) => call("workboard.cards.runs", query),
    { reloadOn: () => this.props.card.updatedAt },
  );

  /** Loads the worker's output. New output causes no event, so this polls for as long as the worker runs. */
  output = new Loader(
    this,
    () => queryUnlessPast(this.props.card),
    (query) => call("workboard.cards.logs", { ...query, transcripts: true }),
    { reloadOn: () => this.props.card.updatedAt, pollMs: () => (this.mayPrint ? 1000 : undefined) },
  );
  /** These outputs stay where they are, because the user has scrolled up in them. The others follow their ends. @type {Element[]} */
  scrolledUp = [];

  /** A worker may go on printing for a moment after it has ended its card. @returns {boolean} */
  get mayPrint() {
    return isWorkedOn(this.props.card) || Date.now() - this.props.card.updatedAt < 30_000;
  }

  willUpdate() {
    this.scrolledUp = [...this.querySelectorAll(".follows")].filter(
      (output) => output.scrollTop + output.clientHeight < output.scrollHeight - 4,
    );
  }

  updated() {
    for (const output of this.querySelectorAll(".follows"))
      if (!this.scrolledUp.includes(output)) output.scrollTop = output.scrollHeight;
  }

  render() {
    const { metadata } = this.props.card;
    return html`${drawerSection(
      "Attempts",
      entries(
        (this.attempts.value ?? metadata)?.attempts?.toReversed(),
        ({ status, outcome = status, engine, model, mode, startedAt, endedAt, error }) =>
          html` <div class="line">
              ${chip(inWords(outcome), OUTCOME_TONES[outcome])}<span class="grow"
                >${[engine, model, mode].filter(Boolean).join(" · ")}</span
              ><span class="muted"
                >${ago(startedAt)}${endedAt ? `, for ${formatDuration(endedAt - startedAt)}` : ""}</span
              >
            </div>
            ${when(error, () => html`<p>${error}</p>`)}`,
        "Nobody has tried this card yet.",
      ),
    )}
    ${hostsSection(this.props.card)}
    ${when(!store.route.at, () =>
      drawerSection(
        "Output",
        entries(
          this.output.value?.runs.toReversed(),
          ({ runId, output = "", truncated, transcript: said }) =>
            html`<div class="line"><code>${runId}</code>${when(truncated, () => chip("Only the end is kept"))}</div>
              ${said ? transcript(said) : html`<pre class="follows" tabindex="0">${withoutEscapes(output) || "(nothing)"}</pre>`}
              ${when(runId === this.output.value?.runs.at(-1)?.runId, () => steerBox(this.props.card))}`,
          "Output is kept for workers that this server runs itself.",
        ),
      ),
    )}
    ${when(this.output.value?.runs.length === 0, () => steerBox(this.props.card))}
    ${drawerSection(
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
