import { html } from "lit";
import { write } from "../core/writes.js";
import { openFormDialog } from "../parts/dialog.js";
import { field } from "../parts/markup.js";
import { runAction, toast } from "../parts/toasts.js";

/** Draws the three answers to a plan. Each names the version that was shown. @param {string} id @param {string} version */
export function planVerdict(id, version) {
  const revise = () =>
    openFormDialog("Revise the plan", {
      confirm: "Plan again",
      body: field(
        "What must change",
        html`<textarea name="comment" rows="4" required maxlength="2000" autofocus></textarea>`,
      ),
      submit: ({ comment }) => write("workboard.plans.revise", { id, version, comment }),
    });
  const reject = () =>
    openFormDialog("Reject the plan?", {
      confirm: "Reject",
      danger: true,
      body: html`<p>The parts that the planner made are deleted, and this card is archived.</p>`,
      submit: () => write("workboard.plans.reject", { id, version }),
    });
  return html`<div class="chips">
    <button class="primary" @click=${() => runAction(() => write("workboard.plans.approve", { id, version }))}>
      Start the plan
    </button>
    <button @click=${revise}>Revise…</button><button @click=${reject}>Reject…</button>
  </div>`;
}

/** Has an agent split a card into parts. @param {Card} card */
export const askForPlan = ({ id }) =>
  runAction(async () => {
    await write("workboard.cards.update", { id, patch: { plan: true, status: "ready" } });
    toast("Its agent will make a plan. No part starts until you say yes.");
  });

/** @param {Card} whole */
export const makePart = ({ id }) =>
  openFormDialog("New part", {
    confirm: "Create",
    body: html`${field("Title", html`<input name="title" required maxlength="180" autofocus />`)}
    ${field("Notes", html`<textarea name="notes" rows="4" maxlength="4000"></textarea>`)}`,
    submit: ({ title, notes }) => write("workboard.cards.create", { title, notes, partOf: id }),
  });
