import { html } from "lit";
import { live } from "lit/directives/live.js";
import { loadDraft, saveDraft } from "../core/drafts.js";
import { store } from "../core/store.js";
import { write } from "../core/writes.js";
import { boardOf } from "../logic/cards.js";
import { counted } from "../logic/words.js";
import { openFormDialog } from "../parts/dialog.js";
import { field, inputValue, when } from "../parts/markup.js";
import { runAction, toast } from "../parts/toasts.js";
import { lineDrafts, saveLineDrafts } from "./progress.js";

/** @param {Card} card */
const policyOf = (card) => store.boards.find(({ id }) => id === boardOf(card))?.policy;

/** Draws the box in which a person approves a change or sends it back. @param {Card} card @param {string | undefined} commit the one on screen @param {() => unknown} decided */
export function verdictBox(card, commit, decided) {
  const { id } = card;
  const lines = lineDrafts(commit ?? "").filter(({ body }) => body.trim());
  const mayApprove = policyOf(card)?.review !== "human" || store.may("approvals");
  const draftName = `review.${id}`;
  const send = (/** @type {boolean} */ approves) => () =>
    runAction(async () => {
      const comment = loadDraft(draftName)?.trim();
      if (!approves && !comment && !lines.length) throw new Error("Write what must change first.");
      if (approves && lines.length)
        throw new Error("An approval sends no comments on lines. Request changes, or remove them.");
      if (approves) await write("workboard.cards.approve", { id, commit, comment });
      else await write("workboard.cards.requestChanges", { id, commit, comment, lines });
      decided();
      saveLineDrafts(commit ?? "", []);
      saveDraft(draftName, "");
      toast(approves ? "Approved." : "Sent back to its worker.");
    });
  return html`<div class="verdict">
    <textarea
      rows="2"
      aria-label="Review comment"
      placeholder="What must change, or a note with your approval"
      .value=${live(loadDraft(draftName) ?? "")}
      @input=${(/** @type {Event} */ event) => saveDraft(draftName, inputValue(event))}
    ></textarea>
    <div class="chips">
      ${when(lines.length, () => html`<span class="muted">${counted(lines.length, "line comment")}</span>`)}
      <button @click=${send(false)}>Request changes</button>
      ${mayApprove ? html`<button class="primary" @click=${send(true)}>Approve</button>` : html`<span class="muted">Your key may not approve on this board.</span>`}
    </div>
  </div>`;
}

/** @param {Card} card @returns {import("../parts/menu.js").MenuItem} */
export function overrideItem(card) {
  const { id, status, change } = card;
  const policy = policyOf(card);
  const gated = policy?.repository || (policy?.review ?? "none") !== "none";
  const action = () =>
    openFormDialog("Override the gate", {
      confirm: "Override",
      danger: true,
      body: html`<p>The card becomes done without its checks and review. The log records that you did so, and why.</p>
        ${field("Reason", html`<input name="reason" required maxlength="2000" autofocus />`)}
        ${when(change?.commit && change.state !== "landed", () => html`<label class="check"><input type="checkbox" name="land" />Land its commit, unchecked</label>`)}`,
      submit: ({ reason, land }) => write("workboard.cards.override", { id, reason, land: Boolean(land) }),
    });
  return (
    Boolean(gated) &&
    status !== "done" &&
    store.may("approvals") && { label: "Override the gate…", danger: true, action }
  );
}
