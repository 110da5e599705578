import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { changeCard } from "../board/change-card.js";
import { call } from "../core/connection.js";
import { loadDraft, saveDraft } from "../core/drafts.js";
import { Refusal } from "../core/errors.js";
import { Loader } from "../core/loader.js";
import { hrefWith } from "../core/router.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { write } from "../core/writes.js";
import { boardName, distinct, PRIORITIES, STATUSES } from "../logic/cards.js";
import { changedFields, draftOf, patchOf, TEMPLATES } from "../logic/draft.js";
import { withoutRedacted } from "../logic/redaction.js";
import { inWords } from "../logic/words.js";
import { field, notice, options, when, labelledChoices } from "../parts/markup.js";
import { form, openDialog } from "../parts/dialog.js";
import { toast } from "../parts/toasts.js";

/** @typedef {import("../logic/draft.js").Draft} Draft */

/** @param {string | undefined} id absent for a new card */
const draftName = (id) => `card.${id ?? "new"}`;

/** Says whether an edit of this card was begun, and neither saved nor cancelled. @param {string} id */
export const hasDraft = (id) => Boolean(loadDraft(draftName(id)));

/**
 * Shows the form that creates or edits a card. If somebody else saves first, it shows their changes and keeps
 * the text. What is typed stays as a draft until it is saved or cancelled.
 * @extends {View<{card: Partial<Card>, done: (card?: Card) => void}>}
 */
class CardForm extends View {
  /**
   * This is the card as it was when the form opened.
   * @type {Partial<Card>}
   */
  base = {};
  /** These are the values that the user began with. */
  original = draftOf({});
  typed = draftOf({});
  /** @type {Card | undefined} */
  conflict;
  templateId = "";
  sessions = new Loader(
    this,
    () => (store.limited ? undefined : true),
    () => call("sessions.list", { limit: 200 }),
  );

  connectedCallback() {
    super.connectedCallback();
    this.base = this.props.card;
    const shown = draftOf(this.base);
    const draft = loadDraft(draftName(this.base.id));
    this.original = { ...shown, ...(this.base.id && draft?.before) };
    this.typed = { ...shown, ...draft?.typed };
    this.templateId = draft?.templateId ?? "";
    if (changedFields(this.original, shown).length) this.conflict = /** @type {Card} */ (this.base);
  }

  /** Takes text that has been redacted meanwhile out of the form. */
  willUpdate() {
    const { card } = this.props;
    const { before, typed } = withoutRedacted({ before: this.original, typed: this.typed }, draftOf(card));
    if (!changedFields(before, this.original).length) return;
    Object.assign(this, { original: before, typed, base: card });
    this.conflict = changedFields(before, draftOf(card)).length ? /** @type {Card} */ (card) : undefined;
    this.keepDraft();
  }

  /** Keeps only the fields that were changed, so that the others show what the card holds when the draft is opened. */
  keepDraft() {
    const changed = changedFields(this.original, this.typed);
    const part = (/** @type {Draft} */ values) => Object.fromEntries(changed.map((name) => [name, values[name]]));
    saveDraft(
      draftName(this.base.id),
      changed.length && { before: part(this.original), typed: part(this.typed), templateId: this.templateId },
    );
  }

  /** @param {Card} [saved] */
  finish(saved) {
    saveDraft(draftName(this.base.id), undefined);
    this.props.done(saved);
  }

  save = async () => {
    if (!this.base.id) {
      const { card } = await write("workboard.cards.create", {
        ...patchOf(draftOf({}), this.typed),
        templateId: this.templateId,
      });
      return this.finish(card);
    }
    const patch = patchOf(this.original, this.typed);
    if (!Object.keys(patch).length) return this.finish();
    const wasEdited = (/** @type {Card} */ seen, /** @type {Card} */ latest) =>
      changedFields(draftOf(seen), draftOf(latest)).length > 0;
    try {
      this.finish(
        await changeCard(
          /** @type {Card} */ (this.conflict ?? this.base),
          "workboard.cards.update",
          { patch },
          wasEdited,
        ),
      );
    } catch (error) {
      if (!(error instanceof Refusal && error.conflict)) throw error;
      this.set(() => (this.conflict = error.conflict));
      await this.updateComplete;
      setTimeout(() => this.querySelector(".notice")?.scrollIntoView({ block: "nearest" }));
    }
  };

  /** @param {Card} latest */
  conflictNotice(latest) {
    const [before, theirs] = [this.original, draftOf(latest)];
    const mine = changedFields(before, this.typed);
    return notice(
      html`<strong>Someone else changed this card while you were editing.</strong> Your text is kept below, and only the
        fields that you changed will be saved.
        <dl>
          ${changedFields(before, theirs).map(
            (name) =>
              html`<dt>${inWords(name)}${mine.includes(name) ? " (yours would replace this)" : ""}</dt>
                <dd>${theirs[name] || "(empty)"}</dd>`,
          )}
        </dl>`,
    );
  }

  /** @param {string} id */
  useTemplate(id) {
    const { title, notes, labels, priority } = draftOf(TEMPLATES[id]);
    const untouched = draftOf(TEMPLATES[this.templateId] ?? {});
    const keep = (/** @type {keyof Draft} */ name, /** @type {string} */ value) =>
      this.typed[name] === untouched[name] ? value : this.typed[name];
    this.set(() =>
      Object.assign(this, {
        templateId: id,
        typed: {
          ...this.typed,
          title: keep("title", title),
          notes: keep("notes", notes),
          labels: keep("labels", labels),
          priority,
        },
      }),
    );
    this.keepDraft();
  }

  /** @param {Event} event */
  note(event) {
    const { name, value } = /** @type {HTMLInputElement} */ (event.target);
    this.set(() => Object.assign(this.typed, { [name]: value }));
    // A path means nothing without a kind of workspace.
    if (this.typed.workspacePath && name === "workspacePath") this.typed.workspaceKind ||= "dir";
    this.keepDraft();
  }

  /** @param {string} label
   * @param {keyof Draft} name
   * @param {{type?: string, list?: (string | undefined)[], hint?: string}} [how] */
  input(label, name, { type = "text", list, hint } = {}) {
    return html`${field(label, html`<input name=${name} type=${type} list=${list ? `choices-${name}` : nothing} placeholder=${hint ?? nothing} autocomplete="off" ?required=${name === "title"} ?autofocus=${name === "title"} .value=${live(this.typed[name])} />`)}
    ${list ? html`<datalist id=${`choices-${name}`}>${distinct(list).map((value) => html`<option value=${value}></option>`)}</datalist>` : nothing}`;
  }

  /** @param {string} label
   * @param {keyof Draft} name
   * @param {(string | string[])[]} choices */
  select(label, name, choices) {
    return field(
      label,
      html`<select name=${name}>
        ${options(choices, this.typed[name])}
      </select>`,
    );
  }

  render() {
    const sessions = this.sessions.value?.sessions ?? [];
    const agents = [
      ...Object.values(store.serverStatus?.runtimes ?? {})
        .flat()
        .filter((agent) => agent !== "*"),
      ...sessions.map(({ agentId }) => agentId),
    ];
    const body = html`${this.conflict ? this.conflictNotice(this.conflict) : nothing}
      ${when(!this.base.id, () => html`<div class="chips" role="group" aria-label="Templates">${Object.entries(TEMPLATES).map(([id, { name }]) => html`<button type="button" class="filter" aria-pressed=${this.templateId === id} @click=${() => this.useTemplate(id)}>${name}</button>`)}</div>`)}
      ${this.input("Title", "title")}
      ${field("Notes, in Markdown", html`<textarea name="notes" rows="7" .value=${live(this.typed.notes)}></textarea>`)}
      <div class="row">
        ${this.select("Status", "status", labelledChoices(STATUSES))}${this.select("Priority", "priority", labelledChoices(PRIORITIES))}${this.select(
          "Board",
          "boardId",
          store.boards.filter(({ kind }) => !kind).map((board) => [board.id, boardName(board, store.boards)]),
        )}
      </div>
      <div class="row">
        ${this.input("Agent", "agentId", { list: agents, hint: "Anyone" })}${this.input("Labels", "labels", { hint: "bug, ui" })}${this.input("Not before", "scheduledAt", { type: "datetime-local" })}
      </div>
      <details>
        <summary>Session, workspace and limits</summary>
        <div class="fields">
          ${this.input("Linked session", "sessionKey", { list: sessions.map(({ key }) => key) })}
          <div class="row">${this.input("Task", "taskId")}${this.input("Source address", "sourceUrl")}</div>
          <div class="row">
            ${this.select("Workspace", "workspaceKind", [
              ["", "The agent's own"],
              ["scratch", "Scratch folder"],
              ["dir", "Folder"],
              ["worktree", "Git worktree"],
            ])}${this.input("Path", "workspacePath")}
          </div>
          <div class="row">
            ${this.input("Most retries", "maxRetries", { type: "number" })}${this.input("Longest run, in seconds", "maxRuntimeSeconds", { type: "number" })}
          </div>
        </div>
      </details>`;
    return html`<div class="card-form" @input=${this.note}>
      ${form({ body, confirm: this.conflict ? "Save my changes anyway" : this.base.id ? "Save" : "Create card", submit: this.save, cancel: () => this.finish() })}
    </div>`;
  }

  firstUpdated() {
    setTimeout(() => this.querySelector("input")?.focus());
  }
}

export const cardForm = define("wb-card-form", CardForm);

/** @param {Partial<Card>} card what is filled in at first */
export const createCard = (card) =>
  openDialog(
    "New card",
    (close) =>
      cardForm({
        card,
        done: (created) => {
          close();
          if (created) toast(`Created “${created.title}”.`, { href: hrefWith({ card: created.id }) });
        },
      }),
    { keepsDraft: true },
  );
