import { html, nothing } from "lit";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { hrefWith } from "../core/router.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { write } from "../core/writes.js";
import { dateTime } from "../logic/words.js";
import { openFormDialog } from "../parts/dialog.js";
import { listing } from "../parts/listing.js";
import { chip, field, notice, when } from "../parts/markup.js";
import { runAction } from "../parts/toasts.js";

/**
 * Lists the schedules of a board, or of all, with their next firings.
 * @extends {View<{boardId: string | undefined}>}
 */
class Schedules extends View {
  changes = 0;
  list = new Loader(
    this,
    () => true,
    () => call("workboard.schedules.list"),
    { reloadOn: () => this.changes, pollMs: () => 5000 },
  );

  /** @param {Schedule} [known] the one to edit */
  async edit(known) {
    await openFormDialog(known ? `Edit ${known.id}` : "New schedule", {
      confirm: known ? "Save" : "Create",
      body: html`${when(!known, () => field("Name", html`<input name="id" required maxlength="80" placeholder="weekly-report" autofocus />`))}
      ${field("Times, as for cron", html`<input name="cron" required placeholder="0 9 * * 1-5" value=${known?.cron ?? ""} />`)}
      ${field("Time zone", html`<input name="timeZone" required value=${known?.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone} />`)}
      ${field("Title of its cards", html`<input name="title" required maxlength="180" value=${known?.card.title ?? ""} />`)}
      ${field("Notes", html`<textarea name="notes" rows="4" maxlength="4000" .defaultValue=${known?.card.notes ?? ""}></textarea>`)}
      ${field("Agent", html`<input name="agentId" placeholder="Any" value=${known?.card.agentId ?? ""} />`)}`,
      submit: (values) =>
        known ? write("workboard.schedules.update", { ...values, id: known.id }) : this.create(values),
    });
    this.set(() => this.changes++);
  }

  /** @param {Record<string, string>} values */
  async create({ id, cron, timeZone, ...card }) {
    if (this.list.value?.schedules.some((known) => known.id === id))
      throw new Error(`There is already a schedule ${id}. Choose another name, or edit that one.`);
    await write("workboard.schedules.upsert", { id, cron, timeZone, card: { ...card, boardId: this.props.boardId } });
  }

  /** @param {Schedule} schedule */
  actions(schedule) {
    const { id, paused } = schedule;
    const toggle = () =>
      runAction(() =>
        write("workboard.schedules.update", { id, paused: !paused }).then(() => this.set(() => this.changes++)),
      );
    return html`<div class="chips">
      <button aria-label=${`${paused ? "Resume" : "Pause"} ${id}`} @click=${toggle}>
        ${paused ? "Resume" : "Pause"}
      </button>
      <button aria-label=${`Edit ${id}`} @click=${() => this.edit(schedule)}>Edit</button>
      <button aria-label=${`Delete ${id}`} @click=${() => this.delete(id)}>Delete</button>
    </div>`;
  }

  /** @param {string} id */
  async delete(id) {
    await openFormDialog(`Delete ${id}?`, {
      confirm: "Delete",
      danger: true,
      body: html`<p>The cards that it has made stay.</p>`,
      submit: () => write("workboard.schedules.delete", { id }),
    });
    this.set(() => this.changes++);
  }

  render() {
    const { boardId } = this.props;
    const rows = this.list.value?.schedules
      .filter(({ card }) => !boardId || (card.boardId ?? "default") === boardId)
      .map((schedule) => {
        const { id, cron, timeZone, card, next, paused, lastCardId, skipped } = schedule;
        return /** @type {(Markup | string)[]} */ ([
          id,
          html`<bdi>${card.title}</bdi>`,
          html`<code>${cron}</code><small>${timeZone}</small>`,
          paused ? chip("Paused", "warn") : html`${next.map((time) => html`<div>${dateTime(time)}</div>`)}`,
          html`${lastCardId ? html`<a href=${hrefWith({ card: lastCardId })}>Its last card</a>` : "None yet"}${skipped ? html`<small title=${skipped}>Skipped: ${skipped}</small>` : nothing}`,
          when(store.writable, () => this.actions(schedule)),
        ]);
      });
    return html`<div class="scroller">
      <div class="tables">
        <div class="line">
          <h2 class="grow">Schedules</h2>
          ${when(store.writable, () => html`<button @click=${() => this.edit()}>New schedule</button>`)}
        </div>
        ${notice(this.list.error)}
        ${rows?.length ? listing("Schedules", ["Name", "Card", "Times", "Next, in your time", "Last firing", "Action"], rows) : when(rows, () => html`<p class="muted">A schedule makes a ready card at set times, unless its last one is still open.</p>`)}
        ${when(this.list.value?.hasMore, () => html`<p class="muted">There are more, which fire later.</p>`)}
      </div>
    </div>`;
  }
}

export const schedules = define("wb-schedules", Schedules);
