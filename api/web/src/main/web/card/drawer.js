import { html, nothing } from "lit";
import { archiveItem, statusControl } from "../board/card-actions.js";
import { changeCard } from "../board/change-card.js";
import { boardLabel } from "../board/tile.js";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { navigate, hrefWith } from "../core/router.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { timeline } from "../history/timeline.js";
import { toAddress } from "../logic/address.js";
import { boardOf, isArchived } from "../logic/cards.js";
import { costInWords, tokensInWords } from "../logic/usage.js";
import { dateTime, relativeTime } from "../logic/words.js";
import { agentLabel, ago, chip, notice, externalLink, priorityLabel, when } from "../parts/markup.js";
import { openFormDialog } from "../parts/dialog.js";
import { icon, iconButton } from "../parts/icons.js";
import { markdown } from "../parts/markdown.js";
import { openMenu } from "../parts/menu.js";
import { review } from "../review/review.js";
import { acceptanceSection } from "../review/acceptance.js";
import { overrideItem } from "../review/verdict.js";
import { cardForm, hasDraft } from "./card-form.js";
import { comments } from "./comments.js";
import { evidence } from "./evidence.js";
import { drawerSection } from "./part.js";
import { answeredQuestions, openQuestion } from "./question.js";
import { partsSection } from "./parts.js";
import { relations } from "./relations.js";
import { runs } from "./runs.js";
import { work } from "./work.js";

const TABS = ["Overview", "Runs", "Evidence", "History"];

/**
 * Shows one card in the panel beside the board.
 * @extends {View<{id: string}>}
 */
class CardDrawer extends View {
  read = new Loader(
    this,
    () => ({ id: this.props.id, atPosition: store.atPosition }),
    (query) => call("workboard.cards.get", query),
    { keepOld: () => true },
  );
  /** This is the tab that the user has chosen. */
  tab = "";
  editing = false;
  opener = document.activeElement;

  connectedCallback() {
    super.connectedCallback();
    this.editing = hasDraft(this.props.id);
  }

  firstUpdated() {
    this.querySelector("aside")?.focus();
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    // Give the focus back to what opened the drawer. If the card has changed columns, that is now a new tile.
    const back = this.opener?.isConnected
      ? this.opener
      : document.querySelector(`[data-item="${CSS.escape(this.props.id)}"] a`);
    if (back instanceof HTMLElement && document.activeElement === document.body) back.focus();
  }

  /** @param {Card} [saved] */
  edited = (saved) =>
    this.set(() => {
      this.editing = false;
      if (saved) this.read.value = { card: saved };
      this.querySelector("aside")?.focus();
    });

  render() {
    const card = this.read.error ? undefined : this.read.value?.card;
    const editing = this.editing && store.writable;
    const tabs = card?.change ? ["Change", ...TABS] : TABS;
    if (card && !tabs.includes(this.tab)) this.tab = opensOnChange(card) ? "Change" : TABS[0];
    return html`<aside class="drawer" ?data-wide=${this.tab === "Change" && !editing} tabindex="-1" aria-label="Card">
      <header>
        <div class="chips">
          ${card ? this.controls(card) : nothing}${iconButton("close", "Close the card", () => navigate(hrefWith({ card: "" })))}
        </div>
        <h2 dir="auto">${card?.title ?? (this.read.error ? "This card is not here" : "")}</h2>
        ${when(card && !editing, () => html`<div class="tabs" role="group" aria-label="Parts of the card">${tabs.map((tab) => html`<button aria-pressed=${tab === this.tab} @click=${() => this.set(() => (this.tab = tab))}>${tab}</button>`)}</div>`)}
      </header>
      ${card && editing ? cardForm({ card, done: this.edited }) : html`<div class="body" tabindex="0">${card ? this.body(card) : when(this.read.error, () => html`${notice(this.read.error, "info")}${timeline({ id: this.props.id })}`)}</div>`}
    </aside>`;
  }

  /** @param {Card} card */
  controls(card) {
    const changeable = store.writable && !this.editing;
    const copy = {
      label: "Copy link",
      action: () =>
        navigator.clipboard.writeText(
          location.origin + toAddress({ boardId: boardOf(card), card: card.id, at: store.route.at }),
        ),
    };
    return html`${statusControl(card, changeable)}
      <code title=${card.id}>${card.id.slice(0, 8)}</code
      >${when(isArchived(card), () => chip("Archived"))}${when(store.route.at, () => chip("As it was", "warn"))}
      <span class="grow"></span>
      ${when(changeable, () => html`<button @click=${() => this.set(() => (this.editing = true))}>${icon("edit")}Edit</button>`)}
      ${iconButton("more", "More about the card", (event) => openMenu(event, changeable ? [copy, archiveItem(card), overrideItem(card), { label: "Delete…", danger: true, action: () => remove(card) }] : [copy]))}`;
  }

  /** @param {Card} card */
  body(card) {
    if (this.tab === "Change" && card.change) return review({ card, change: card.change });
    if (this.tab === "Runs") return runs({ card });
    if (this.tab === "Evidence") return evidence({ card });
    if (this.tab === "History") return timeline({ id: card.id });
    return html`${card.question ? openQuestion(card.id, card.question) : when(!store.route.at, () => work({ card }))}${facts(card)}
    ${card.notes ? drawerSection("Notes", markdown(card.notes)) : nothing}
    ${acceptanceSection(card)}${answeredQuestions(card)}${partsSection({ card })}${relations({ card })}${comments({ card })}`;
  }
}

/** A change that is at the gate, has blocked its card or has landed is what there is to see. @param {Card} card */
const opensOnChange = ({ change, status, question }) =>
  Boolean(
    change &&
    !question &&
    (status === "review" || change.landedCommit || (status === "blocked" && change.state === "returned")),
  );

/** @param {Card} card */
const remove = (card) =>
  openFormDialog(`Delete “${card.title}”?`, {
    body: html`<p>This cannot be undone. Its history stays in the log.</p>`,
    confirm: "Delete card",
    danger: true,
    submit: () => changeCard(card, "workboard.cards.delete").then(() => navigate(hrefWith({ card: "" }))),
  });

/** @param {Card} card */
function facts(card) {
  const { claim, automation, failureCount } = card.metadata ?? {};
  /** @type {[string, unknown][]} */
  const rows = [
    [
      "Board",
      html`<a href=${toAddress({ boardId: boardOf(card), card: card.id, at: store.route.at })}>${boardLabel(card)}</a>`,
    ],
    ["Agent", card.agentId ? agentLabel(card.agentId) : "Anyone"],
    ["Priority", card.priority === "normal" ? "Normal" : priorityLabel(card.priority)],
    ["Labels", card.labels.length && card.labels.map((label) => html`<span class="label">${label}</span>`)],
    [
      "Not before",
      automation?.scheduledAt && `${dateTime(automation.scheduledAt)} (${relativeTime(automation.scheduledAt)})`,
    ],
    ["Claimed by", claim && html`${agentLabel(claim.ownerId)}<span class="muted">${ago(claim.claimedAt)}</span>`],
    [
      "Heartbeat",
      claim &&
        html`${ago(claim.lastHeartbeatAt)}<span class="muted"
            >${claim.expiresAt > Date.now() ? "expires" : "expired"} ${ago(claim.expiresAt)}</span
          >`,
    ],
    ["Failures", failureCount],
    ["Next try", card.retryAt && ago(card.retryAt)],
    ["Cost", card.usage && html`${costInWords(card.usage)}<span class="muted">${tokensInWords(card.usage)}</span>`],
    [
      "Workspace",
      automation?.workspace && html`<code>${automation.workspace.path ?? automation.workspace.kind}</code>`,
    ],
    ["Task", card.taskId],
    ["Source", card.sourceUrl && externalLink(card.sourceUrl, card.sourceUrl)],
    ["Result", card.change?.state !== "returned" && automation?.summary],
    ["Updated", html`${ago(card.updatedAt)}<span class="muted">created ${ago(card.createdAt)}</span>`],
  ];
  return html`<dl class="facts">
    ${rows
      .filter(([, value]) => value)
      .map(
        ([name, value]) =>
          html`<dt>${name}</dt>
            <dd>${value}</dd>`,
      )}
  </dl>`;
}

export const cardDrawer = define("wb-card-drawer", CardDrawer);
