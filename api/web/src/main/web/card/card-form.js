import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { call, Refusal } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { boardName, distinct, PRIORITIES, STATUSES } from "../logic/cards.js";
import { changedFields, draftOf, patchOf, TEMPLATES } from "../logic/draft.js";
import { inWords } from "../logic/words.js";
import { field, notice, options, when, labelledChoices } from "../parts/markup.js";
import { form, openDialog } from "../parts/dialog.js";
import { toast } from "../parts/toasts.js";

/** @typedef {import("../logic/draft.js").Draft} Draft */

/**
 * Shows the form that creates or edits a card. If somebody else saves first, it shows their changes and keeps the text.
 * @extends {View<{card: Partial<Card>, done: (card?: Card) => void}>}
 */
class CardForm extends View {
  /**
   * This is the card as it was when the form opened.
   * @type {Partial<Card>}
   */
  base = {};
  typed = draftOf({});
  /** @type {Card | undefined} */
  conflict;
  templateId = "";
  release = () => {};
  sessions = new Loader(
    this,
    () => true,
    () => call("sessions.list", { limit: 200 }),
  );

  connectedCallback() {
    super.connectedCallback();
    this.base = this.props.card;
    this.typed = draftOf(this.base);
    this.release = store.pauseUpdates();
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.release();
  }

  save = async () => {
    const { id } = this.base;
    if (!id) {
      const { card } = await call("workboard.cards.create", {
        ...patchOf(draftOf({}), this.typed),
        templateId: this.templateId,
      });
      return this.props.done(card);
    }
    const patch = patchOf(draftOf(this.base), this.typed);
    if (!Object.keys(patch).length) return this.props.done();
    try {
      this.props.done(
        (await call("workboard.cards.update", { id, patch, expectedUpdatedAt: (this.conflict ?? this.base).updatedAt }))
          .card,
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
    const [before, theirs] = [draftOf(this.base), draftOf(latest)];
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
  }

  /** @param {Event} event */
  note(event) {
    const { name, value } = /** @type {HTMLInputElement} */ (event.target);
    this.set(() => Object.assign(this.typed, { [name]: value }));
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
      ${form({ body, confirm: this.conflict ? "Save my changes anyway" : this.base.id ? "Save" : "Create card", submit: this.save, cancel: () => this.props.done() })}
    </div>`;
  }

  firstUpdated() {
    setTimeout(() => this.querySelector("input")?.focus());
  }
}

export const cardForm = define("wb-card-form", CardForm);

/** @param {Partial<Card>} card what is filled in at first */
export const createCard = (card) =>
  openDialog("New card", (close) =>
    cardForm({
      card,
      done: (created) => {
        close();
        if (created) toast(`Created “${created.title}”.`);
      },
    }),
  );
