import { html, nothing } from "lit";
import { drawerSection, entries } from "../card/part.js";
import { chip, externalLink, when } from "../parts/markup.js";
import { shortHash } from "./names.js";

/** @type {Record<string, [string, string]>} */
const STATES = {
  open: ["Open", "running"],
  closed: ["Closed", "danger"],
  merged: ["Merged", "done"],
  failed: ["Failed", "danger"],
  pending: ["Running", "running"],
  passed: ["Passed", "done"],
};

/** @param {CardPullRequest["ci"][number]} result */
const drawResult = ({ name, state, url, flaky }) =>
  html`<div class="line">
    ${flaky ? chip("Flaky", "warn") : chip(...STATES[state])}<span class="grow"
      >${url ? externalLink(url, name) : name}</span
    >
  </div>`;

/** Shows a change's pull request, with its CI and what it waits for. @param {CardChange} change */
export function pullRequestSection({ pullRequest }) {
  if (!pullRequest) return nothing;
  const { number, url, head, state, ci, waitsFor, mergedBy } = pullRequest;
  return drawerSection(
    "Pull request",
    html`<p class="chips">
        ${chip(...STATES[state])}${externalLink(url, `#${number}`)}${shortHash(head)}
        ${when(waitsFor ?? mergedBy, () => html`<span>${waitsFor ?? `Merged by ${mergedBy}.`}</span>`)}
      </p>
      ${entries(ci, drawResult, "No CI has reported on it.")}`,
  );
}
