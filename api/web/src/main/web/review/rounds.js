import { html, nothing } from "lit";
import { drawerSection, entries } from "../card/part.js";
import { afterReturn, causeInWords } from "../logic/gate.js";
import { withoutEscapes } from "../logic/words.js";
import { markdown } from "../parts/markdown.js";
import { agentLabel, ago, chip, notice, when } from "../parts/markup.js";

/** @param {LineComment} comment */
export const placeOf = ({ path, line }) => (line ? `${path}:${line}` : path);

/** @param {ChangeReturn} earlier @param {boolean} open */
const drawReturn = ({ round, cause, by, at, reason, lines = [] }, open) =>
  html`<details ?open=${open || cause === "changes_requested"}>
    <summary>
      <strong>Round ${round}</strong> ${chip(causeInWords(cause))}
      ${by && by !== "workboard" ? agentLabel(by) : nothing}
      <span class="muted">${ago(at)}</span>
    </summary>
    ${cause === "changes_requested" ? markdown(reason) : html`<pre tabindex="0">${withoutEscapes(reason)}</pre>`}
    ${lines.map((comment) => html`<div class="remark"><code>${placeOf(comment)}</code>${markdown(comment.body)}</div>`)}
  </details>`;

/** Says why each earlier round ended. @param {CardChange} change */
export const earlierRounds = ({ returns, round }) =>
  when(returns, () =>
    drawerSection(
      "Earlier rounds",
      entries(
        returns?.toReversed(),
        (earlier) => drawReturn(earlier, earlier.round === round && earlier.cause !== "check_failed"),
        "",
      ),
    ),
  );

/** Says what has happened to a change that was returned, and what comes next. @param {Card} card @param {CardChange} change */
export function returnNotice(card, { state, returns }) {
  const last = returns?.at(-1);
  if (state !== "returned" || !last) return nothing;
  return notice(
    html`<strong>Round ${last.round} did not land: ${causeInWords(last.cause).toLowerCase()}.</strong>
      ${afterReturn(card)}`,
    card.status === "blocked" ? "danger" : "warn",
  );
}
