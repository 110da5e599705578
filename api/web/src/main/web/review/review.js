import { html, nothing } from "lit";
import { drawerSection, entries } from "../card/part.js";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { store } from "../core/store.js";
import { define, keyed, View } from "../core/view.js";
import { costInWords, tokensInWords } from "../logic/usage.js";
import { markdown } from "../parts/markdown.js";
import { agentLabel, ago, chip, notice, when } from "../parts/markup.js";
import { report } from "../parts/report.js";
import { acceptanceSection } from "./acceptance.js";
import { changeChip } from "./change-state.js";
import { checksSection } from "./checks.js";
import { changedFiles } from "./files.js";
import { flagsSection } from "./flags.js";
import { landing } from "./landing.js";
import { nameList, shortHash } from "./names.js";
import { pullRequestSection } from "./pull-request.js";
import { earlierRounds, returnNotice } from "./rounds.js";
import { verdictBox } from "./verdict.js";

/** @param {CardChange} change */
const approvalsSection = ({ approvals }) =>
  when(approvals.length, () =>
    drawerSection(
      "Approvals",
      entries(
        approvals,
        ({ by, standing, at, comment }) =>
          html`<div class="line">
              ${agentLabel(by)}${chip(standing === "agent" ? "agent" : "person")}<span class="muted">${ago(at)}</span>
            </div>
            ${comment ? markdown(comment) : nothing}`,
        "",
      ),
    ),
  );

/**
 * Shows a card's change with all that a reviewer needs, and takes the verdict. A new round does not replace the one on
 * screen until the reviewer asks for it.
 * @extends {View<{card: Card, change: CardChange}>}
 */
class Review extends View {
  /** This is the card as it last was in the round that is on screen. @type {Card | undefined} */
  shown;
  /** This is the commit whose diff has arrived, which is the only one that may be approved. */
  loaded = "";
  /** After their own verdict, a reviewer waits for the next round. */
  decided = false;
  redactions = store.changeCounts.redactions;
  standing = new Loader(
    this,
    () => (store.route.at || this.props.card.status !== "review" ? undefined : { id: this.props.card.id }),
    (query) => call("workboard.cards.explain", query),
  );

  willUpdate() {
    const [was, is] = [this.shown?.change, this.props.change];
    const sameRound = was?.round === is.round && was.commit === is.commit;
    const isRead = was?.commit === this.loaded && was.state !== "landed" && is.state !== "landed";
    if (sameRound || !isRead || this.decided || store.route.at || this.redactions !== store.changeCounts.redactions) {
      this.shown = this.props.card;
      this.decided &&= sameRound;
      this.redactions = store.changeCounts.redactions;
    }
  }

  render() {
    const card = this.shown ?? this.props.card;
    const change = card.change ?? this.props.change;
    const outdated = card !== this.props.card;
    const summary = card.metadata?.automation?.summary;
    const returned = change.state === "returned";
    const mayDecide =
      !store.route.at &&
      !outdated &&
      (store.may("write") || store.may("approvals")) &&
      change.state === "in_review" &&
      (this.loaded === change.commit || !change.commit);
    const arrived = (/** @type {string} */ commit) => this.loaded !== commit && this.set(() => (this.loaded = commit));
    return html`${this.heading(card, change)}${outdated ? this.newRound() : this.holds(change)}
    ${returnNotice(card, change)}${when(change.landedCommit, () => landing({ card, change }))}
    ${when(summary && !returned, () => drawerSection("The worker's summary", markdown(summary ?? "")))}
    ${flagsSection(change)}${pullRequestSection(change)}
    ${when(change.repository && (!returned || change.checks.some(({ exitCode }) => exitCode)), () => checksSection(card, change))}
    ${acceptanceSection(card)}${returned ? nothing : approvalsSection(change)}${earlierRounds(change)}
    ${when(change.leftOut, () => drawerSection("Left out", nameList("The setup or the checks write these, so they do not land", change.leftOut)))}
    ${change.commit && !store.route.at ? keyed(change.commit, changedFiles({ id: card.id, change, mayComment: mayDecide, arrived })) : nothing}
    ${when(change.message, () => drawerSection("Commit message", html`<pre tabindex="0">${change.message}</pre>`))}
    ${when(mayDecide, () => verdictBox(card, change.commit, () => (this.decided = true)))}`;
  }

  newRound() {
    const show = () => this.set(() => (this.shown = undefined));
    return html`<div class="new-round">
      ${notice(html`The change is now in round ${this.props.change.round}, so what you see can no longer be approved. <button @click=${show}>Show the new round</button>`, "warn")}
    </div>`;
  }

  /** @param {CardChange} change */
  holds({ obstacle, needsPerson }) {
    return this.standing.value?.holds.map(({ message }) =>
      notice(report(message), obstacle || needsPerson ? "warn" : "info"),
    );
  }

  /** @param {Card} card @param {CardChange} change */
  heading(card, change) {
    const { landedCommit, override } = change;
    return html`<div class="chips">
        ${changeChip(card)}<span>Round ${change.round}, by</span
        >${agentLabel(change.author)}${shortHash(landedCommit ?? change.commit)}
        ${card.usage ? html`<span class="muted" title=${tokensInWords(card.usage)}>${costInWords(card.usage)}</span>` : nothing}
      </div>
      ${when(change.keptWorktree, () => notice(html`Its worktree has edits that did not land, so it was kept: <code>${change.keptWorktree}</code>`, "warn"))}
      ${override ? notice(`${override.by} overrode the gate: ${override.reason}`, "warn") : nothing}`;
  }
}

export const review = define("wb-review", Review);
