import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { boardMenu } from "../board/board-actions.js";
import { createBoard } from "../board/board-form.js";
import { call, signOut } from "../core/connection.js";
import { forgetDrafts } from "../core/drafts.js";
import { Loader } from "../core/loader.js";
import { applyTheme, loadPref, savePref } from "../core/prefs.js";
import { endSession } from "../core/sign-in.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { toAddress, toRoute } from "../logic/address.js";
import { boardName, distinct } from "../logic/cards.js";
import { inWords } from "../logic/words.js";
import { when } from "../parts/markup.js";
import { icon, iconButton } from "../parts/icons.js";
import { openMenu } from "../parts/menu.js";
import { sessionTitle } from "../sessions/session-tile.js";
import { boardMark } from "./page-header.js";
import { pinItems, pins, putPin } from "./pins.js";

/** @typedef {{href: string, label: unknown, name: string, count?: number, menu?: () => import("../parts/menu.js").MenuItem[]}} SidebarEntry */

/** @param {Board} board
 * @returns {SidebarEntry} */
const boardEntry = (board) => ({
  href: toAddress({ boardId: board.id }),
  name: boardName(board, store.boards),
  count: board.active,
  label: html`${boardMark(board)}<bdi>${boardName(board, store.boards)}</bdi>`,
  menu: () => boardMenu(board),
});

/** Keeps time travel going on the way to another board. @param {string} href */
function inThePast(href) {
  const route = toRoute(new URL(href, location.href));
  return route.session || PAGES.includes(href) ? href : toAddress({ ...route, at: store.route.at });
}

const INBOX = toAddress({ view: "inbox" });
const FLEET = toAddress({ view: "fleet" });
/** These pages belong to no board, and have no past. */
const PAGES = [INBOX, FLEET];

const presentPlace = () =>
  PAGES.find((page) => page === toAddress({ view: store.route.view })) ??
  toAddress({ boardId: store.route.boardId, session: store.route.session });

const LISTED_DASHBOARDS = 20;
const MARKED_CARDS = 200;

/** @param {DashboardSummary} dashboard
 * @returns {SidebarEntry} */
function sessionEntry({ sessionKey, label, pending }) {
  const href = toAddress({ session: sessionKey });
  const name = sessionTitle({ key: sessionKey, label });
  return {
    href,
    name,
    menu: () => pinItems(href),
    label: html`<span class="board-mark">${icon("chat")}</span
      ><bdi>${name}</bdi
      >${when(pending, () => html`<span class="chip" data-tone="warn" title="Widgets that await a decision">${pending}</span>`)}`,
  };
}

/**
 * Lists the pins, boards and dashboards, and shows the state of the connection.
 * @extends {View<{}>}
 */
class Sidebar extends View {
  dragged = "";
  changes = 0;

  /** Loads the sessions to list: each agent's home session, those with a dashboard, and the pinned ones. */
  sessions = new Loader(
    this,
    () => (store.limited ? undefined : pins().flatMap((pin) => toRoute(new URL(pin, location.href)).session ?? [])),
    async (pinned) => {
      const { dashboards } = await call("board.list");
      const agents = [
        ...Object.values(store.serverStatus?.runtimes ?? {})
          .flat()
          .filter((agent) => agent !== "*"),
        ...dashboards.map(({ sessionKey }) => sessionKey.split(":")[1]),
      ];
      const keys = new Set([
        ...distinct(agents).map((agent) => `agent:${agent.toLowerCase()}:main`),
        ...dashboards
          .toSorted((a, b) => b.pending - a.pending)
          .slice(0, LISTED_DASHBOARDS)
          .map(({ sessionKey }) => sessionKey),
        ...pinned,
      ]);
      return Promise.all(
        [...keys].map(async (sessionKey) => {
          const listed = dashboards.find((dashboard) => dashboard.sessionKey === sessionKey);
          const session =
            listed || !pinned.includes(sessionKey)
              ? undefined
              : (await call("sessions.describe", { key: sessionKey })).session;
          return listed ?? { sessionKey, label: session?.label ?? session?.derivedTitle, pending: 0 };
        }),
      );
    },
    { reloadOn: () => [this.changes, store.serverStatus?.runtimes], minIntervalMs: 1000, keepOld: () => true },
  );

  inbox = new Loader(
    this,
    () => true,
    async () => {
      const inbox = await call("workboard.inbox.read", { limit: MARKED_CARDS });
      store.noteInbox(inbox);
      return inbox;
    },
    // No event announces that a schedule has skipped a firing.
    { reloadOn: () => [store.changeCounts.cards, this.changes], minIntervalMs: 1000, pollMs: () => 60_000 },
  );

  connectedCallback() {
    super.connectedCallback();
    for (const name of ["board.changed", "chat.changed"]) this.onServer(name, () => this.set(() => this.changes++));
  }

  render() {
    const sessions = (this.sessions.value ?? []).map(sessionEntry);
    const places = [...store.boards.map(boardEntry), ...sessions];
    const pinned = pins().flatMap((pin) => places.filter(({ href }) => href === pin));
    const dashboards = sessions.filter(({ href }) => !pins().includes(href));
    const unpinned = (/** @type {boolean} */ archived) =>
      store.boards
        .filter((board) => Boolean(board.archivedAt) === archived)
        .map(boardEntry)
        .filter(({ href }) => !pins().includes(href));
    return html`<nav id="sidebar" class="sidebar" popover aria-label="Boards" @click=${this.closeOnLeaving}>
      <div class="brand"><img src="/ui/icon.svg" alt="" width="22" height="22" />Workboard</div>
      <div class="places">
        <ul>
          ${this.entry({ href: INBOX, name: "Inbox", count: this.inbox.value?.total, label: html`<span class="board-mark">${icon("inbox")}</span>Inbox` })}
          ${when(!store.limited, () => this.entry({ href: FLEET, name: "Fleet", label: html`<span class="board-mark">${icon("server")}</span>Fleet` }))}
          ${this.entry({ href: "/workboard", name: "All boards", label: html`<span class="board-mark">${icon("grid")}</span>All boards` })}
        </ul>
        ${when(
          pinned.length,
          () =>
            html`<h2>Pinned</h2>
              <ul aria-label="Pinned">
                ${repeat(
                  pinned,
                  ({ href }) => href,
                  (place) => this.entry(place, true),
                )}
              </ul>`,
        )}
        <h2>Boards ${when(store.writable, () => iconButton("plus", "New board", createBoard))}</h2>
        <ul>
          ${unpinned(false).map((place) => this.entry(place))}
        </ul>
        ${when(
          unpinned(true).length,
          () =>
            html`<details>
              <summary>Archived</summary>
              <ul>
                ${unpinned(true).map((place) => this.entry(place))}
              </ul>
            </details>`,
        )}
        ${when(
          dashboards.length,
          () =>
            html`<h2>Dashboards</h2>
              <ul aria-label="Dashboards">
                ${dashboards.map((place) => this.entry(place))}
              </ul>`,
        )}
      </div>
      <footer>
        <div class="lights">
          ${statusLight(store.connectionState === "open", connectionInWords())}${when(store.serverStatus?.link.url, () => statusLight(store.serverStatus?.link.state === "connected", "Gateway", store.serverStatus?.link.message))}
        </div>
        ${iconButton("more", "Settings", (event) => openMenu(event, settings()))}
      </footer>
    </nav>`;
  }

  /** @param {Event} event */
  closeOnLeaving(event) {
    if (/** @type {Element} */ (event.target).closest("a"))
      /** @type {HTMLElement} */ (event.currentTarget).togglePopover(false);
  }

  /** @param {SidebarEntry} place */
  entry({ href, label, name, count, menu }, pinned = false) {
    const showMenu = menu && ((/** @type {Event} */ event) => openMenu(event, menu()));
    return html`<li
      @dragstart=${() => (this.dragged = pinned ? href : "")}
      @dragend=${() => (this.dragged = "")}
      @dragover=${(/** @type {Event} */ event) => pinned && this.dragged && event.preventDefault()}
      @drop=${(/** @type {Event} */ event) => this.dropOn(event, href)}
    >
      <a
        href=${store.route.at ? inThePast(href) : href}
        title=${name}
        aria-current=${presentPlace() === href ? "page" : nothing}
        @contextmenu=${showMenu}
        >${label}<span class="count">${count || ""}</span></a
      >
      ${showMenu ? iconButton("more", `Options for ${name}`, showMenu) : nothing}
    </li>`;
  }

  /**
   * Moves the dragged pin to the place of the pin that it was dropped on.
   * @param {Event} event
   * @param {string} href
   */
  dropOn(event, href) {
    event.preventDefault();
    const all = pins();
    putPin(this.dragged, all.indexOf(this.dragged) < all.indexOf(href) ? all[all.indexOf(href) + 1] : href);
  }
}

/** @param {boolean} on
 * @param {string} label
 * @param {string} [detail] */
const statusLight = (on, label, detail) =>
  html`<span class="status" title=${detail ?? nothing}
    ><span class="mark" data-tone=${on ? "done" : "blocked"}></span
    >${label}${label === "Gateway" && !on ? " down" : ""}</span
  >`;

const connectionInWords = () =>
  store.connectionState !== "open" ? "Offline" : store.pendingWrites ? "Saving…" : "Live";

const settings = () => [
  ...["system", "light", "dark"].map((theme) => ({
    label: `${inWords(theme)} theme${loadPref("theme", "system") === theme ? " ✓" : ""}`,
    action: () => {
      savePref("theme", theme);
      applyTheme();
    },
  })),
  {
    label: "Sign out",
    action: () => {
      forgetDrafts();
      endSession();
      signOut();
    },
  },
];

export const sidebar = define("wb-sidebar", Sidebar);
