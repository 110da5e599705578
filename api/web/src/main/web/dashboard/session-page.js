import { html, nothing } from "lit";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { hrefWith, replaceRoute } from "../core/router.js";
import { store } from "../core/store.js";
import { define, keyed, View } from "../core/view.js";
import { write } from "../core/writes.js";
import { toAddress } from "../logic/address.js";
import { inWords } from "../logic/words.js";
import { chip, emptyState, notice, options, inputValue, when } from "../parts/markup.js";
import { icon, iconButton } from "../parts/icons.js";
import { openMenu } from "../parts/menu.js";
import { runAction } from "../parts/toasts.js";
import { captureSession, sessionTitle } from "../sessions/session-tile.js";
import { pageHeader } from "../shell/page-header.js";
import { pinItems } from "../shell/pins.js";
import { chat } from "./chat.js";
import { docked } from "./dock.js";
import { awaitingChip, dashboardTabs } from "./tabs.js";
import { widgetGrid } from "./widget-grid.js";

const VIEWS = ["chat", "split", "dashboard"];

/** Widgets' tickets last 20 minutes. Renewing at 15 leaves room for the slowed timers of a background tab. */
const TICKET_RENEWAL = 15 * 60_000;

/**
 * Shows the page of one session: its conversation and its dashboard.
 * @extends {View<{sessionKey: string}>}
 */
class SessionPage extends View {
  changes = 0;
  board = new Loader(
    this,
    () => ({ sessionKey: this.props.sessionKey }),
    (query) => call("board.get", query),
    { reloadOn: () => [this.changes, Math.floor(Date.now() / TICKET_RENEWAL)], minIntervalMs: 50 },
  );
  facts = new Loader(
    this,
    () => ({ key: this.props.sessionKey }),
    (query) => call("sessions.describe", query),
    { reloadOn: () => [store.changeCounts.sessions, this.changes, this.chatChanges], minIntervalMs: 1000 },
  );
  chatChanges = 0;
  /**
   * This is the side that an agent or the user has chosen for the chat. It overrides the tab's own until the page is
   * left.
   */
  dock = "";

  get key() {
    return this.board.value?.sessionKey ?? this.props.sessionKey;
  }

  connectedCallback() {
    super.connectedCallback();
    this.onServer("board.changed", ({ sessionKey }) => sessionKey === this.key && this.set(() => this.changes++));
    this.onServer("chat.changed", ({ sessionKey }) => sessionKey === this.key && this.set(() => this.chatChanges++));
    this.onServer("board.command", ({ sessionKey, command }) => {
      if (sessionKey !== this.key) return;
      this.dock = command.dock === "hidden" ? this.dock : (command.dock ?? "");
      replaceRoute(
        command.kind === "focus_tab"
          ? { tab: command.tabId, view: store.route.view === "chat" ? "split" : store.route.view }
          : { view: command.dock === "hidden" ? "dashboard" : "split" },
      );
    });
  }

  /** Creates the session if it does not exist yet, since an agent's home page can be opened before it does. */
  ensureSession = async () => this.facts.value?.session ?? write("sessions.create", { key: this.key });

  /** @param {object[]} ops */
  arrange = async (...ops) => {
    await this.ensureSession();
    await write("board.update", { sessionKey: this.key, ops });
    const dashboard = await call("board.get", { sessionKey: this.key });
    this.set(() => (this.board.value = dashboard));
  };

  render() {
    const dashboard = this.board.value;
    const session = this.facts.value?.session;
    const title = session ? sessionTitle(session) : sessionTitle({ key: this.key });
    const tab = dashboard?.tabs.find(({ tabId }) => tabId === store.route.tab) ?? dashboard?.tabs[0];
    const usual = !tab
      ? "chat"
      : dashboard?.defaultPresentation === "expanded" || tab.chatDock === "hidden"
        ? "dashboard"
        : "split";
    const view = VIEWS.find((name) => name === store.route.view) ?? usual;
    const side = this.dock || (!tab || tab.chatDock === "hidden" ? "right" : tab.chatDock);
    document.title = `${title} · Workboard`;
    const actions = html`${session ? chip(inWords(session.run), session.run === "active" ? "running" : "") : nothing}${iconButton(
      "more",
      "More",
      (event) =>
        openMenu(event, [
          ...pinItems(toAddress({ session: this.key })),
          store.writable && session && { label: "Add to Workboard…", action: () => captureSession(session) },
        ]),
    )}`;
    return html`${pageHeader(html`<span class="board-mark">${icon("chat")}</span><bdi>${title}</bdi>`, actions, this.key)}
      <div class="toolbar">
        <nav class="tabs" aria-label="Views">
          ${VIEWS.map((name) => html`<a href=${hrefWith({ view: name })} aria-current=${view === name ? "page" : nothing}>${inWords(name)}${when(name === "dashboard" && view === "chat", () => awaitingChip(dashboard?.widgets ?? []))}</a>`)}
        </nav>
        ${dashboard && view !== "chat" ? html`<div class="filters">${dashboardTabs(dashboard, tab, this.arrange, () => (this.dock = ""))}${this.dockPicker(tab, view === "split" ? side : "hidden")}</div>` : nothing}
      </div>
      ${notice(this.board.error)}
      ${dashboard ? docked(this.widgets(dashboard, tab), view === "chat" ? "only" : view === "split" ? side : "hidden", () => chat({ sessionKey: this.key, prepare: this.ensureSession })) : nothing}`;
  }

  /** @param {Tab | undefined} tab
   * @param {string} side */
  dockPicker(tab, side) {
    const choose = (/** @type {Event} */ event) => {
      const chatDock = inputValue(event);
      this.dock = chatDock === "hidden" ? "" : chatDock;
      replaceRoute({ view: chatDock === "hidden" ? "dashboard" : "split" });
      if (tab && store.writable) runAction(() => this.arrange({ kind: "tab_update", tabId: tab.tabId, chatDock }));
    };
    return html`<select class="filter" aria-label="Place of the conversation" @change=${choose}>
      ${options(
        [
          ["left", "Chat on the left"],
          ["right", "Chat on the right"],
          ["bottom", "Chat below"],
          ["hidden", "Chat hidden"],
        ],
        side,
      )}
    </select>`;
  }

  /** @param {Dashboard} dashboard
   * @param {Tab | undefined} tab */
  widgets(dashboard, tab) {
    if (!tab || !dashboard.widgets.some(({ tabId }) => tabId === tab.tabId))
      return emptyState(
        "No widgets here",
        html`Ask the agent to pin one. It has the tools <code>show_widget</code> and <code>dashboard</code> for that.`,
      );
    return html`<div class="scroller">
      ${keyed(tab.tabId, widgetGrid({ dashboard, tabId: tab.tabId, arrange: this.arrange }))}
    </div>`;
  }
}

export const sessionPage = define("wb-session-page", SessionPage);
