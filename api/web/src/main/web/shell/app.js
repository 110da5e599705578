import { html, nothing } from "lit";
import { cardsPage } from "../board/cards-page.js";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { navigate, hrefWith } from "../core/router.js";
import { store } from "../core/store.js";
import { define, keyed, View } from "../core/view.js";
import { boardName } from "../logic/cards.js";
import { actorNames } from "../logic/words.js";
import { emptyState, notice, when } from "../parts/markup.js";
import { icon } from "../parts/icons.js";
import { toasts, undoLatest } from "../parts/toasts.js";
import { cardDrawer, fleetPage, inboxPage, sessionPage, sessionsPage, timeSlider } from "./deferred-views.js";
import { boardTitle, pageHeader } from "./page-header.js";
import { sidebar } from "./sidebar.js";
import { signInPage } from "./sign-in.js";

/**
 * Shows the whole application: the sign-in page, or the sidebar beside the page that the address names.
 * @extends {View<{}>}
 */
class App extends View {
  boards = new Loader(
    this,
    () => (store.connectionState === "signed-out" ? undefined : true),
    async () => {
      const [{ boards }, serverStatus] = await Promise.all([call("workboard.boards.list"), call("workboard.status")]);
      actorNames.set("gateway-owner", serverStatus.ownerName ?? "Owner");
      Object.assign(store, { presentBoards: boards, serverStatus });
      store.changed();
    },
    { reloadOn: () => [store.changeCounts.cards, store.changeCounts.sessions, Math.floor(Date.now() / 60_000)] },
  );
  pastBoards = new Loader(
    this,
    () => store.atPosition,
    async (atPosition) => {
      store.pastBoards = (await call("workboard.boards.list", { atPosition })).boards;
      store.changed();
    },
    { reloadOn: () => 0 },
  );

  connectedCallback() {
    super.connectedCallback();
    document.addEventListener("keydown", shortcut);
  }

  render() {
    if (store.connectionState === "signed-out") return signInPage();
    return html`<div class="app">
      ${sidebar({})}
      <main>
        ${when(store.connectionState === "lost", () => html`<div class="reconnecting" role="alert">${icon("refresh")}${store.signInError || "The connection is lost. Reconnecting…"}</div>`)}
        ${notice(this.boards.error)}${this.page()}
      </main>
      ${store.route.card ? keyed(store.route.card, cardDrawer({ id: store.route.card })) : nothing} ${toasts()}
    </div>`;
  }

  page() {
    const { boardId, at, session, view } = store.route;
    if (view === "inbox" && !at) return inboxPage({});
    if (view === "fleet" && !at) return fleetPage({});
    const present = store.presentBoards.find(({ id }) => id === boardId);
    const board = store.boards.find(({ id }) => id === boardId);
    if (at && (session || (board ?? present)?.kind === "sessions")) return withoutPast(board, Number(at));
    if (session) return keyed(session, sessionPage({ sessionKey: session }));
    document.title = `${board ? boardName(board, store.boards) : "All boards"} · Workboard`;
    if (!store.presentBoards.length) return nothing;
    if (boardId && !board && !at)
      return html`${pageHeader("Not found", nothing)}${emptyState(`There is no board ${boardId}`, html`It may have been deleted. <a href="/workboard">See all boards</a>.`)}`;
    return keyed(
      boardId,
      board?.kind === "sessions"
        ? sessionsPage({ board })
        : cardsPage({ board: board ?? (boardId ? { id: boardId } : undefined) }),
    );
  }
}

/** Stands in for a page of sessions during time travel. @param {Board | undefined} board @param {number} at */
const withoutPast = (board, at) =>
  html`${pageHeader(board ? boardTitle(board) : "Sessions", nothing)}${timeSlider({ at })}${emptyState("Sessions have no past", "What sessions are doing is reported live, and the log does not keep it.")}`;

/** @param {KeyboardEvent} event */
function shortcut(event) {
  if (
    /** @type {Element} */ (event.target).closest("input:not([type=checkbox]), textarea, select, dialog, form") ||
    event.altKey
  )
    return;
  if (event.ctrlKey || event.metaKey) {
    if (event.key !== "z") return;
    // The browser would undo the latest typing too, wherever that was.
    event.preventDefault();
    // During a save, the latest thing that can be undone is not the latest that the user did.
    return store.pendingWrites ? undefined : undoLatest();
  }
  if (event.key === "Escape" && store.route.card && !store.updatesPaused && !document.querySelector(".card-form"))
    return navigate(hrefWith({ card: "" }));
  const control = /** @type {HTMLElement | null} */ (
    document.querySelector(`main [aria-keyshortcuts="${CSS.escape(event.key)}"]`)
  );
  if (control) {
    event.preventDefault();
    control.focus();
    control.click();
  }
}

export const app = define("wb-app", App);
