import { html, nothing } from "lit";
import { hrefWith } from "../core/router.js";
import { store } from "../core/store.js";
import { write } from "../core/writes.js";
import { toAddress } from "../logic/address.js";
import { openFormDialog } from "../parts/dialog.js";
import { externalLink, field, when } from "../parts/markup.js";
import { runAction } from "../parts/toasts.js";
import { editPolicy } from "./policy-form.js";
import { resumeButton } from "./resting-agents.js";

/** @param {string} label @param {string} href */
const link = (label, href) => html`<a class="button" href=${href}>${label}</a>`;

/** @param {string} label @param {boolean} allowed @param {() => Promise<unknown>} action */
const button = (label, allowed, action) =>
  when(allowed, () => html`<button @click=${() => runAction(action)}>${label}</button>`);

/** @param {string} label @param {InboxItem} item */
function policyButton(label, { boardId }) {
  const board = store.boards.find(({ id }) => id === boardId);
  return board ? button(label, store.may("admin"), () => editPolicy(board)) : nothing;
}

/** @param {InboxItem} item */
const reassign = ({ cardId }) =>
  openFormDialog("Give it to an agent", {
    confirm: "Assign",
    body: field("Agent, or empty for any", html`<input name="agentId" autofocus />`),
    submit: ({ agentId }) => write("workboard.cards.reassign", { id: cardId, agentId, resetFailures: true }),
  });

/** Maps each action of the Inbox to the control that takes it, or leads to where it is taken. @type {Record<string, (item: InboxItem) => unknown>} */
const REMEDIES = {
  review: ({ cardId }) => link("Review", hrefWith({ card: cardId })),
  approve_plan: ({ cardId }) => link("Read the plan", hrefWith({ card: cardId })),
  edit_card: ({ cardId }) => link("Open the card", hrefWith({ card: cardId })),
  finish_card: ({ cardId }) => cardId && link("Open its card", hrefWith({ card: cardId })),
  decide_grant: ({ sessionKey }) => link("Decide", toAddress({ session: sessionKey, view: "dashboard" })),
  open_pull_request: ({ url }) => externalLink(url, "Open the pull request"),
  resume_agent: ({ agentId }) => agentId && resumeButton(agentId),
  promote: ({ kind, cardId }) =>
    button(kind === "blocked" ? "Try again" : "Start it", store.writable, () =>
      write("workboard.cards.promote", { id: cardId }),
    ),
  recheck: ({ cardId }) =>
    button("Check it again", store.writable, () => write("workboard.cards.recheck", { id: cardId })),
  restore_parent: ({ otherCardId }) =>
    button("Restore its parent", store.writable, () =>
      write("workboard.cards.archive", { id: otherCardId, archived: false }),
    ),
  reassign: (item) => button("Assign…", store.writable, () => reassign(item)),
  raise_budget: (item) => policyButton("Raise the budget…", item),
  edit_policy: (item) => policyButton("Edit the policy…", item),
  edit_settings: () => html`<small>On the server: <code>workboard doctor</code></small>`,
};

/** @param {InboxItem} item */
export const remedy = (item) => REMEDIES[item.action]?.(item) ?? nothing;
