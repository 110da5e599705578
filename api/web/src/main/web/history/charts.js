import { html, nothing, svg } from "lit";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { STATUSES } from "../logic/cards.js";
import { ticksUpTo } from "../logic/scale.js";
import { counted, inWords, formatDuration } from "../logic/words.js";
import { emptyState, filterSelect, notice, when } from "../parts/markup.js";

const DAY = 86_400_000;
const [WIDTH, HEIGHT] = [1000, 100];
const DURATIONS = [1, 5, 15, 60, 300, 900, 3600, 10_800, 21_600, 43_200, 172_800].map((seconds) => seconds * 1000);
const PERCENTILES = /** @type {const} */ ([
  ["p95", "95%", "blocked"],
  ["p85", "85%", "review"],
  ["p50", "Median", "running"],
]);
const SHORT_DAY = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", timeZone: "UTC" });

/** @typedef {{label: string, tone: string, values: (number | undefined)[]}} Series */

/**
 * Draws a chart that stretches to fill its box, and a table of the same figures. The labels are HTML and not SVG, so
 * that stretching does not distort them.
 * @param {{title: string, about: string, days: FlowDay[], series: Series[], ticks: number[], format?: (value: number) => string}} chart
 * @param {(x: (index: number) => number, y: (value: number) => number) => unknown} marks
 */
function figure({ title, about, days, series, ticks, format = (value) => value.toLocaleString() }, marks) {
  const x = (/** @type {number} */ index) => ((index + 0.5) * WIDTH) / days.length;
  const y = (/** @type {number} */ value) => HEIGHT - (value * HEIGHT) / ticks[ticks.length - 1];
  const dayName = (/** @type {number} */ index) => SHORT_DAY.format(new Date(days[index].day));
  const cell = (/** @type {number | undefined} */ value) => (value === undefined ? "–" : format(value));
  return html`<figure class="chart" aria-label=${title}>
    <figcaption>
      <h2>${title}</h2>
      <p class="muted">${about}</p>
    </figcaption>
    <div class="plot" aria-hidden="true">
      <div class="y">${ticks.toReversed().map((tick) => html`<span>${format(tick)}</span>`)}</div>
      <svg viewBox=${`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none">
        ${ticks.map((tick) => svg`<path class="rule" d=${`M0 ${y(tick)}H${WIDTH}`} />`)}${marks(x, y)}
        ${days.map((_, index) => svg`<rect class="hover" x=${x(index - 0.5)} width=${WIDTH / days.length} height=${HEIGHT}><title>${[dayName(index), ...series.map(({ label, values }) => `${label}: ${cell(values[index])}`)].join("\n")}</title></rect>`)}
      </svg>
      <div class="x">
        ${[0, Math.floor((days.length - 1) / 2), days.length - 1].map((index) => html`<span>${dayName(index)}</span>`)}
      </div>
    </div>
    <div class="chips legend">
      ${series.map(({ label, tone }) => html`<span class="status"><span class="swatch" data-tone=${tone}></span>${label}</span>`)}
    </div>
    <details>
      <summary>As a table</summary>
      <table>
        <tr>
          <th>Day</th>
          ${series.map(({ label }) => html`<th>${label}</th>`)}
        </tr>
        ${days.map(
          (_, index) =>
            html`<tr>
              <th>${dayName(index)}</th>
              ${series.map(({ values }) => html`<td>${cell(values[index])}</td>`)}
            </tr>`,
        )}
      </table>
    </details>
  </figure>`;
}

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
    (x, y) =>
      values.map(
        (value, day) =>
          svg`<rect class="area" data-tone="done" x=${x(day - 0.35)} width=${x(0.2)} y=${y(value)} height=${HEIGHT - y(value)} />`,
      ),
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
        ${any ? html`<div class="charts">${cumulativeFlow(days)}${throughput(days)}${cycleTime(days)}</div>` : when(days.length, () => emptyState("Nothing to chart", "The charts fill as cards are written and finished."))}
      </div>`;
  }
}

export const charts = define("wb-charts", Charts);
