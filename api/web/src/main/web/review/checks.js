import { html } from "lit";
import { drawerSection, entries } from "../card/part.js";
import { write } from "../core/writes.js";
import { isWorthRechecking, outcomeOf } from "../logic/gate.js";
import { formatDuration, withoutEscapes } from "../logic/words.js";
import { icon } from "../parts/icons.js";
import { chip, when } from "../parts/markup.js";
import { runAction } from "../parts/toasts.js";
import { nameList, shortHash } from "./names.js";

/** @param {CheckResult} check */
function drawCheck(check) {
  const { name, command, commit, durationMs, output, place, flaky, tests } = check;
  const [label, tone] = outcomeOf(check);
  const where = place && (place === "server" ? ", on the server" : `, on the runner ${place}`);
  const counts = tests && ` · ${tests.passed} passed, ${tests.failed} failed, ${tests.skipped} skipped`;
  return html`<details ?open=${tone === "danger"}>
      <summary>
        ${chip(label, tone)} <strong>${name}</strong>
        <span class="muted">on ${shortHash(commit)}, in ${formatDuration(durationMs)}${where}${counts}</span>
      </summary>
      ${when(flaky, () => html`<p class="muted">It passed when it was run again. This is the output of its failure.</p>`)}
      <pre tabindex="0">
$ ${command.join(" ")}
${withoutEscapes(output)}</pre>
    </details>
    ${nameList("Failing tests", tests?.failing)}${nameList("Flaky tests", tests?.flaky)}`;
}

/** @param {NonNullable<CardChange["tests"]>} tests */
const drawCounts = ({ passed, added, removed, flaky }) =>
  html`<p class="chips">
    Tests: ${chip(`${passed} passed`, "done")} ${chip(`${added} added`)}
    ${chip(`${removed} removed`, removed ? "warn" : "")} ${chip(`${flaky} flaky`, flaky ? "warn" : "")}
  </p>`;

/** Draws the checks of a card's change, with a button that runs them again. @param {Card} card @param {CardChange} change */
export function checksSection(card, { checks, tests, state, obstacle, waitsFor }) {
  const recheck = () => runAction(() => write("workboard.cards.recheck", { id: card.id }));
  const running = state === "checking" && !obstacle && !waitsFor;
  return drawerSection(
    "Checks",
    html`${tests && drawCounts(tests)}${entries(checks, drawCheck, running ? "They are running." : "None has run.")}`,
    when(
      isWorthRechecking(card),
      () => html`<button class="quiet" @click=${recheck}>${icon("refresh")}Check again</button>`,
    ),
  );
}
