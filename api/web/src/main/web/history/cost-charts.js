import { html, nothing } from "lit";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { define, View } from "../core/view.js";
import { ticksUpTo } from "../logic/scale.js";
import { costInWords, dollars, tokensInWords } from "../logic/usage.js";
import { notice } from "../parts/markup.js";
import { bars, figure } from "./figure.js";

/** @param {{day: string}[]} days @param {UsageReport} report */
function costByDay(days, { rows, total }) {
  const values = days.map(({ day }) => {
    const row = rows.find(({ key }) => key === day);
    return row ? row.costUsd : 0;
  });
  const cents = Math.max(...values.map((value) => (value ?? 0) * 100));
  return figure(
    {
      title: "Cost by day",
      about: `${costInWords(total)} in this time, for ${tokensInWords(total)}.`,
      days,
      series: [{ label: "Cost", tone: "review", values }],
      ticks: ticksUpTo(cents).map((tick) => tick / 100),
      format: dollars,
    },
    bars(values, "review"),
  );
}

/** @param {string} title @param {UsageReport} report */
const shares = (title, { rows, total }) =>
  html`<figure class="chart" aria-label=${title}>
    <figcaption><h2>${title}</h2></figcaption>
    <table class="shares">
      ${rows.map(
        (row) =>
          html`<tr>
            <th dir="auto">${row.key ?? "Unknown"}</th>
            <td><meter aria-label="Share of the cost" max=${total.costUsd || 1} value=${row.costUsd ?? 0}></meter></td>
            <td title=${tokensInWords(row)}>${costInWords(row)}</td>
          </tr>`,
      )}
    </table>
  </figure>`;

/** Shows what the work has cost, by day, agent and model. @extends {View<{boardId: string | undefined, days: {day: string}[]}>} */
class CostCharts extends View {
  reports = new Loader(
    this,
    () => ({ boardId: this.props.boardId, since: Date.parse(this.props.days[0].day) }),
    (query) => Promise.all(["day", "agent", "model"].map((by) => call("workboard.usage.read", { ...query, by }))),
    { minIntervalMs: 3000 },
  );

  render() {
    const [byDay, byAgent, byModel] = this.reports.value ?? [];
    if (this.reports.error) return notice(this.reports.error);
    return byDay?.rows.length
      ? [costByDay(this.props.days, byDay), shares("Cost by agent", byAgent), shares("Cost by model", byModel)]
      : nothing;
  }
}

export const costCharts = define("wb-cost-charts", CostCharts);
