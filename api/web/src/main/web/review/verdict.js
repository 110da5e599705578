import { html } from "lit";
import { live } from "lit/directives/live.js";
import { loadDraft, saveDraft } from "../core/drafts.js";
import { store } from "../core/store.js";
import { write } from "../core/writes.js";
import { openFormDialog } from "../parts/dialog.js";
import { field, inputValue, when } from "../parts/markup.js";
import { runAction, toast } from "../parts/toasts.js";

/** Draws the box in which a person approves a change or sends it back. @param {Card} card @param {string | undefined} commit the one on screen */
export function verdictBox({ id }, commit) {
  const draftName = `review.${id}`;
  const send = (/** @type {boolean} */ approves) => () =>
    runAction(async () => {
      const comment = loadDraft(draftName)?.trim();
      if (!approves && !comment) throw new Error("Write what must change first.");
      await write(approves ? "workboard.cards.approve" : "workboard.cards.requestChanges", { id, commit, comment });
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
      <button @click=${send(false)}>Request changes</button
      ><button class="primary" @click=${send(true)}>Approve</button>
    </div>
  </div>`;
}

/** @param {Card} card @returns {import("../parts/menu.js").MenuItem} */
export function overrideItem({ id, status, change, metadata }) {
  const policy = store.boards.find((board) => board.id === (metadata?.automation?.boardId ?? "default"))?.policy;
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
