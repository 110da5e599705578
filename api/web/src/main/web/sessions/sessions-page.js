import { html, nothing } from "lit";
import { boardMenu } from "../board/board-actions.js";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { loadPref, savePref } from "../core/prefs.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { write } from "../core/writes.js";
import { chat } from "../dashboard/chat.js";
import { docked } from "../dashboard/dock.js";
import { boardName, distinct } from "../logic/cards.js";
import { counted } from "../logic/words.js";
import { emptyState, filterSelect, notice, options, inputValue, when } from "../parts/markup.js";
import { icon, iconButton } from "../parts/icons.js";
import { lanes } from "../parts/lanes.js";
import { openMenu } from "../parts/menu.js";
import { runAction, toast } from "../parts/toasts.js";
import { automationLink, boardTitle, pageHeader } from "../shell/page-header.js";
import { captureSession, sessionTile } from "./session-tile.js";
import { editSpec } from "./spec-editor.js";

const ME = " ";

/**
 * Shows the page of a Sessions board, which sorts sessions into columns by rules.
 * @extends {View<{board: Board}>}
 */
class SessionsPage extends View {
  /** Loads the board. No event says that a session has become too old to show, so this also reloads every minute. */
  read = new Loader(
    this,
    () => ({
      boardId: this.props.board.id,
      view: {
        includePeople: true,
        involvingMe: this.person === ME,
        involvingProfileId: this.person.trim() || undefined,
      },
    }),
    async (query, /** @type {SessionsBoard | undefined} */ known) => {
      const answer = await call("workboard.sessionsBoard.read", { ...query, sinceRevision: known?.revision });
      return "unchanged" in answer ? /** @type {SessionsBoard} */ (known) : answer;
    },
    { reloadOn: () => [store.changeCounts.sessions, Math.floor(Date.now() / 60_000)], keepOld: () => true },
  );

  docking = false;

  /**
   * Shows or hides the conversation with the board's agent. Its session is created at first use, as a kind that no
   * board lists.
   */
  toggleAgent = () =>
    runAction(async () => {
      const { board } = this.props;
      if (!board.sessions?.agentSessionKey) {
        const key = `agent:${store.serverStatus?.link.agents[0] ?? "main"}:board-${board.id}-${Date.now().toString(36)}`;
        await write("workboard.sessions.report", {
          sessions: [{ key, kind: "dock", label: `Sessions board · ${boardName(board, store.boards)}` }],
        });
        await write("workboard.sessionsBoard.update", { boardId: board.id, patch: { agentSessionKey: key } });
        await write("sessions.prompt", {
          sessionKey: key,
          text: `This conversation is about the Sessions board with the id ${board.id}. When I ask, change it with your sessions_board tools.`,
        });
      }
      this.set(() => (this.docking = !this.docking));
    });

  /** @returns {string} */
  get person() {
    return loadPref(`people.${this.props.board.id}`, "");
  }

  /** @param {string} sessionKey
   * @param {string} columnId */
  pin = (sessionKey, columnId) =>
    runAction(async () => {
      await write("workboard.sessionsBoard.move", { boardId: this.props.board.id, sessionKey, columnId });
      toast(`Pinned in ${this.read.value?.columns.find(({ id }) => id === columnId)?.label}.`);
    });

  /** @param {string} sessionKey */
  async unpin(sessionKey) {
    await write("workboard.sessionsBoard.unpin", { boardId: this.props.board.id, sessionKey });
    toast("The rules place it again.");
  }

  render() {
    const { board } = this.props;
    const { sessions = [], people = [], warning } = this.read.value ?? {};
    const persons = [
      ["", "Everyone"],
      [ME, "Involving me"],
      ...people.map(({ identity, label, sessionCount }) => [identity.id, `${label ?? identity.id} (${sessionCount})`]),
    ];
    const actions = html`${automationLink(board)}${iconButton("more", "More", (event) => openMenu(event, boardMenu(board)))}
    ${when(store.writable, () => html`<button aria-label="Columns and rules" @click=${() => editSpec(board)}>${icon("edit")}<span class="wide-only">Columns and rules</span></button>`)}`;
    const sessionKey = board.sessions?.agentSessionKey ?? "";
    const agent = when(
      store.writable,
      () =>
        html`<button aria-pressed=${this.docking} @click=${this.toggleAgent}>
          ${icon("chat")}<span class="wide-only">Board agent</span>
        </button>`,
    );
    return html`${pageHeader(boardTitle(board), [actions, agent], board.description)}
      <div class="toolbar">
        <span class="muted">${counted(sessions.length, "session")}</span>
        <div class="filters">
          ${filterSelect("agent", "Agent", distinct(sessions.map(({ agentId }) => agentId)))}
          <select
            aria-label="People"
            class=${this.person ? "filter set" : "filter"}
            @change=${(/** @type {Event} */ event) => savePref(`people.${board.id}`, inputValue(event))}
          >
            ${options(persons.some(([id]) => id === this.person) ? persons : [...persons, this.person], this.person)}
          </select>
        </div>
      </div>
      ${notice(this.read.error)}${notice(warning, "warn")}
      ${docked(this.read.value ? this.columns(this.read.value) : nothing, this.docking && sessionKey ? "right" : "hidden", () => chat({ sessionKey }))}`;
  }

  /** @param {SessionsBoard} read */
  columns({ columns, sessions }) {
    const { agent } = store.route;
    const byColumn = Map.groupBy(
      sessions.filter(({ agentId }) => !agent || agentId === agent),
      ({ columnId }) => columnId,
    );
    if (!byColumn.size)
      return emptyState(
        "No sessions",
        agent || this.person
          ? "None matches these filters."
          : html`Workers that this server starts show here, and so do the sessions of a Gateway that you link with
              <code>workboard link URL</code>.`,
      );
    return lanes({
      ordered: false,
      move: store.writable ? this.pin : undefined,
      columns: columns.map(({ id, label, color, description }) => ({
        id,
        label,
        description,
        tone: color,
        items: (byColumn.get(id) ?? []).map((session) => ({
          id: session.key,
          draw: () =>
            sessionTile(session, () => [
              ...columns.map((column) => ({
                label: `Pin in ${column.label}`,
                action: () => this.pin(session.key, column.id),
              })),
              session.source === "operator" && { label: "Remove the pin", action: () => this.unpin(session.key) },
              { label: "Add to Workboard…", action: () => captureSession(session) },
            ]),
        })),
      })),
    });
  }
}

export const sessionsPage = define("wb-sessions-page", SessionsPage);
