import { html, nothing, svg } from "lit";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { STATUSES } from "../logic/cards.js";
import { ticksUpTo } from "../logic/scale.js";
import { counted, inWords, formatDuration } from "../logic/words.js";
import { emptyState, filterSelect, notice, when } from "../parts/markup.js";
import { costCharts } from "./cost-charts.js";
import { bars, figure, HEIGHT, WIDTH } from "./figure.js";

const DAY = 86_400_000;
const DURATIONS = [1, 5, 15, 60, 300, 900, 3600, 10_800, 21_600, 43_200, 172_800].map((seconds) => seconds * 1000);
const PERCENTILES = /** @type {const} */ ([
  ["p95", "95%", "blocked"],
  ["p85", "85%", "review"],
  ["p50", "Median", "running"],
]);

/** @param {FlowDay[]} days */
function cumulativeFlow(days) {
  const series = STATUSES.map((status) => ({
    label: inWords(status),
    tone: status,
    values: days.map(({ byStatus }) => byStatus[status] ?? 0),
  }));
  const topOf = (/** @type {number} */ layer) =>
    days.map((_, day) => series.slice(layer).reduce((sum, { values }) => sum + values[day], 0));
  return figure(
    {
      title: "Cumulative flow",
      about: "Cards in each status at the end of each UTC day.",
      days,
      series,
      ticks: ticksUpTo(Math.max(...topOf(0))),
    },
    (x, y) =>
      series.map(({ tone }, layer) => {
        const top = topOf(layer);
        return svg`<path class="area" data-tone=${tone} d=${`M0 ${HEIGHT}V${y(top[0])}${top.map((value, day) => `L${x(day)} ${y(value)}`).join("")}H${WIDTH}V${HEIGHT}z`} />`;
      }),
  );
}

/** @param {FlowDay[]} days */
function throughput(days) {
  const values = days.map(({ finished }) => finished);
  const about = `${counted(
    values.reduce((sum, value) => sum + value),
    "card",
  )} finished in this time.`;
  return figure(
    {
      title: "Throughput",
      about,
      days,
      series: [{ label: "Finished", tone: "done", values }],
      ticks: ticksUpTo(Math.max(...values)),
    },
    bars(values, "done"),
  );
}

/** @param {FlowDay[]} days */
function cycleTime(days) {
  const series = PERCENTILES.map(([name, label, tone]) => ({
    label,
    tone,
    values: days.map(({ cycleTimeMs }) => cycleTimeMs?.[name]),
  }));
  const ticks = ticksUpTo(Math.max(...series[0].values.map((value) => value ?? 0)), DURATIONS);
  return figure(
    {
      title: "Cycle time",
      about: "From a card's start to its end, by the day it was finished.",
      days,
      series,
      ticks,
      format: formatDuration,
    },
    (x, y) =>
      series.map(({ tone, values }) => {
        const points = values.flatMap((value, day) => (value === undefined ? [] : [`${x(day)} ${y(value)}`]));
        return points.length
          ? svg`<path class="trend" data-tone=${tone} d=${`M${points.join("L")}`} /><path class="trend dots" data-tone=${tone} d=${points.map((point) => `M${point}h0`).join("")} />`
          : nothing;
      }),
  );
}

/**
 * Shows a board's cumulative flow, throughput and cycle time.
 * @extends {View<{boardId: string | undefined}>}
 */
class Charts extends View {
  flow = new Loader(
    this,
    () => ({ boardId: this.props.boardId, days: Number(store.route.days) || 14 }),
    ({ boardId, days }) => call("workboard.cards.flow", { boardId, from: Date.now() - (days - 1) * DAY }),
    { minIntervalMs: 3000, keepOld: () => true },
  );

  render() {
    const days = this.flow.value?.days ?? [];
    const any = days.some(({ byStatus }) => Object.keys(byStatus).length);
    return html`<div class="filters below">
        ${filterSelect(
          "days",
          "Last 14 days",
          ["7", "30", "90", "365"].map((count) => [count, `Last ${count} days`]),
        )}
      </div>
      ${notice(this.flow.error)}
      <div class="scroller">
        ${any ? html`<div class="charts">${cumulativeFlow(days)}${throughput(days)}${cycleTime(days)}${costCharts({ boardId: this.props.boardId, days })}</div>` : when(days.length, () => emptyState("Nothing to chart", "The charts fill as cards are written and finished."))}
      </div>`;
  }
}

export const charts = define("wb-charts", Charts);
