import { html, svg } from "lit";

export const [WIDTH, HEIGHT] = [1000, 100];
const SHORT_DAY = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", timeZone: "UTC" });

/** @typedef {{label: string, tone: string, values: (number | undefined)[]}} Series */

/**
 * Draws a chart that stretches to fill its box, and a table of the same figures. The labels are HTML and not SVG, so
 * that stretching does not distort them.
 * @param {{title: string, about: string, days: {day: string}[], series: Series[], ticks: number[], format?: (value: number) => string}} chart
 * @param {(x: (index: number) => number, y: (value: number) => number) => unknown} marks
 */
export function figure({ title, about, days, series, ticks, format = (value) => value.toLocaleString() }, marks) {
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

/** Returns the marks of a chart of bars. @param {(number | undefined)[]} values @param {string} tone @returns {Parameters<typeof figure>[1]} */
export const bars = (values, tone) => (x, y) =>
  values.map(
    (value = 0, day) =>
      svg`<rect class="area" data-tone=${tone} x=${x(day - 0.35)} width=${x(0.2)} y=${y(value)} height=${HEIGHT - y(value)} />`,
  );
