import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { drawerSection, entries } from "../card/part.js";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { costInWords, tokensInWords } from "../logic/usage.js";
import { counted, inWords, withoutEscapes } from "../logic/words.js";
import { markdown } from "../parts/markdown.js";
import { agentLabel, ago, chip, download, notice, when } from "../parts/markup.js";
import { report } from "../parts/report.js";
import { runAction } from "../parts/toasts.js";
import { acceptanceSection } from "./acceptance.js";
import { changeChip } from "./change-state.js";
import { checksSection } from "./checks.js";
import { fileDiff } from "./file-diff.js";
import { flagsSection } from "./flags.js";
import { nameList, shortHash } from "./names.js";
import { pullRequestSection } from "./pull-request.js";
import { verdictBox } from "./verdict.js";

/** Files are open at first until their diffs add up to this many characters. */
const OPEN_AT_FIRST = 60_000;

/** @param {NonNullable<CardChange["returns"]>[number]} earlier */
const drawReturn = ({ round, cause, by, at, reason }) =>
  html`<details ?open=${cause === "changes_requested"}>
    <summary>
      <strong>Round ${round}</strong> ${chip(inWords(cause))} <span class="muted">${by} ${ago(at)}</span>
    </summary>
    ${cause === "changes_requested" ? markdown(reason) : html`<pre tabindex="0">${withoutEscapes(reason)}</pre>`}
  </details>`;

/** @param {string} commit */
const saveReceipt = async (commit) =>
  download(
    `${commit.slice(0, 12)}.receipt.json`,
    JSON.stringify((await call("workboard.receipts.get", { id: commit })).receipt),
  );

/** Shows a card's change with all that a reviewer needs, and takes the verdict. @extends {View<{card: Card, change: CardChange}>} */
class Review extends View {
  diff = new Loader(
    this,
    () =>
      this.props.change.commit && !store.route.at
        ? { id: this.props.card.id, commit: this.props.change.commit }
        : undefined,
    ({ id }) => call("workboard.cards.diff", { id }),
    { reloadOn: () => 0 },
  );
  standing = new Loader(
    this,
    () => (store.route.at || this.props.card.status !== "review" ? undefined : { id: this.props.card.id }),
    (query) => call("workboard.cards.explain", query),
  );

  render() {
    const { card, change } = this.props;
    const summary = card.metadata?.automation?.summary;
    const seen = this.diff.value;
    const mayDecide =
      !store.route.at &&
      (store.may("write") || store.may("approvals")) &&
      change.state === "in_review" &&
      (seen || !change.commit);
    return html`${this.heading()} ${summary ? drawerSection("The worker's summary", markdown(summary)) : nothing}
    ${pullRequestSection(change)}${flagsSection(change)}${when(change.repository, () => checksSection(card, change))}${acceptanceSection(card)}
    ${when(change.approvals.length, () =>
      drawerSection(
        "Approvals",
        entries(
          change.approvals,
          ({ by, standing, at, comment }) =>
            html`<div class="line">
                ${agentLabel(by)}${chip(standing === "agent" ? "agent" : "person")}<span class="muted">${ago(at)}</span>
              </div>
              ${comment ? markdown(comment) : nothing}`,
          "",
        ),
      ),
    )}
    ${when(change.returns, () => drawerSection("Earlier rounds", entries(change.returns?.toReversed(), drawReturn, "")))}
    ${when(change.message, () => drawerSection("Commit message", html`<pre tabindex="0">${change.message}</pre>`))}
    ${when(change.leftOut, () => drawerSection("Left out", nameList("The setup or the checks write these, so they do not land", change.leftOut)))}
    ${notice(this.diff.error)}${seen ? this.files(seen) : nothing}
    ${when(mayDecide, () => verdictBox(card, seen?.commit))}`;
  }

  heading() {
    const { card, change } = this.props;
    const { landedCommit, override } = change;
    return html`<div class="chips">
        ${changeChip(card)}<span>Round ${change.round}, by</span
        >${agentLabel(change.author)}${shortHash(landedCommit ?? change.commit)}
        ${card.usage ? html`<span class="muted" title=${tokensInWords(card.usage)}>${costInWords(card.usage)}</span>` : nothing}
        ${landedCommit ? html`<button @click=${() => runAction(() => saveReceipt(landedCommit))}>Download the receipt</button>` : nothing}
      </div>
      ${this.standing.value?.holds.map(({ message }) => notice(report(message), change.obstacle || change.needsPerson ? "warn" : "info"))}
      ${when(change.keptWorktree, () => notice(html`Its worktree has edits that did not land, so it was kept: <code>${change.keptWorktree}</code>`, "warn"))}
      ${override ? notice(`${override.by} overrode the gate: ${override.reason}`, "warn") : nothing}`;
  }

  /** @param {Diff} diff */
  files({ commit, diff, files, truncated }) {
    return drawerSection(
      `${counted(files.length, "file")} changed`,
      html`${when(truncated, () => notice("Some of this change is too large to show.", "warn"))}
      ${repeat(
        files,
        ({ path }) => commit + path,
        (file) => fileDiff({ file, patch: diff.slice(file.start, file.end), open: file.start < OPEN_AT_FIRST }),
      )}`,
    );
  }
}

export const review = define("wb-review", Review);
