import { html } from "lit";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { define, View } from "../core/view.js";
import { dollars } from "../logic/usage.js";
import { formatDuration, inWords, nameOfActor } from "../logic/words.js";
import { listing } from "../parts/listing.js";
import { chip, inputValue, notice, options, when } from "../parts/markup.js";

const DAY_MS = 86_400_000;
const PERIODS = [
  ["", "All time"],
  ["30", "The last 30 days"],
  ["7", "The last 7 days"],
];

/** Compares agents, models or labels by what their cards have come to. @extends {View<{boardId: string | undefined}>} */
class Scorecard extends View {
  by = "agent";
  days = "";
  answer = new Loader(
    this,
    () => ({ by: this.by, boardId: this.props.boardId, days: Number(this.days) }),
    ({ days, ...query }) =>
      call("workboard.scorecard.read", { ...query, since: days ? Date.now() - days * DAY_MS : undefined }),
    { minIntervalMs: 10_000 },
  );

  /** @param {ScoreRow} row @returns {(Markup | string)[]} */
  cells({ key, landed, firstTry, abandoned, reverted, costPerLandedUsd, medianMs, smallSample }) {
    return [
      html`<bdi>${key ? nameOfActor(key) : this.by === "label" ? "No label" : "Unknown"}</bdi>
        ${when(smallSample, () => chip("Too few to judge by", "warn"))}`,
      String(landed),
      `${firstTry} of ${landed}`,
      String(abandoned),
      String(reverted),
      costPerLandedUsd === undefined ? "Not known" : dollars(costPerLandedUsd),
      medianMs === undefined ? "" : formatDuration(medianMs),
    ];
  }

  render() {
    const { rows, flakyTests = [], hasMore } = this.answer.value ?? {};
    const columns = [
      inWords(this.by),
      "Landed",
      "At the first try",
      "Abandoned",
      "Reverted",
      "Cost for each landed",
      "Median time",
    ];
    return html`<div class="scroller">
      <div class="tables">
        <div class="line">
          <h2 class="grow">Scorecard</h2>
          ${["agent", "model", "label"].map((by) => html`<button class="filter" aria-pressed=${by === this.by} @click=${() => this.set(() => (this.by = by))}>By ${by}</button>`)}
          <select
            aria-label="Period"
            @change=${(/** @type {Event} */ event) => this.set(() => (this.days = inputValue(event)))}
          >
            ${options(PERIODS, this.days)}
          </select>
        </div>
        ${notice(this.answer.error)}
        ${
          rows?.length
            ? listing(
                "Scorecard",
                columns,
                rows.map((row) => this.cells(row)),
              )
            : when(rows, () => html`<p class="muted">No agent has ended a card in this time.</p>`)
        }
        <p class="muted">
          The cost includes failed runs, abandoned cards and
          reviews.${hasMore ? " The rows with the fewest cards are left out." : ""}
        </p>
        ${when(
          flakyTests.length,
          () =>
            html`<h2>The flakiest tests</h2>
              ${listing(
                "The flakiest tests",
                ["Test", "Check", "Passed only at a second try"],
                flakyTests.map(({ check, test, times }) => [test ?? "Not reported", check, String(times)]),
              )}`,
        )}
      </div>
    </div>`;
  }
}

export const scorecard = define("wb-scorecard", Scorecard);
