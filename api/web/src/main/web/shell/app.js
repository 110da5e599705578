import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { cardsPage } from "../board/cards-page.js";
import { cardDrawer } from "../card/drawer.js";
import { call } from "../core/gateway.js";
import { Loader } from "../core/loader.js";
import { go, hrefWith } from "../core/router.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { sessionPage } from "../dashboard/session-page.js";
import { boardName } from "../logic/cards.js";
import { emptyState, notice, when } from "../parts/bits.js";
import { icon } from "../parts/icons.js";
import { toasts, undoLatest } from "../parts/toasts.js";
import { sessionsPage } from "../sessions/sessions-page.js";
import { pageHeader } from "./page-header.js";
import { sidebar } from "./sidebar.js";
import { signInPage } from "./sign-in.js";

/** @extends {View<{}>} */
class App extends View {
  boards = new Loader(
    this,
    () => (store.link === "signed-out" ? undefined : true),
    async () => {
      const [{ boards }, standing] = await Promise.all([call("workboard.boards.list"), call("workboard.status")]);
      Object.assign(store, { boards, standing });
      store.changed();
    },
    { when: () => [store.ticks.cards, store.ticks.sessions, Math.floor(Date.now() / 60_000)] },
  );

  connectedCallback() {
    super.connectedCallback();
    document.addEventListener("keydown", shortcut);
  }

  render() {
    if (store.link === "signed-out") return signInPage();
    return html`<div class="app">
      ${sidebar({})}
      <main>
        ${when(store.link === "lost", () => html`<div class="reconnecting" role="alert">${icon("refresh")}${store.refusal || "The connection is lost. Reconnecting…"}</div>`)}
        ${notice(this.boards.error)}${this.page()}
      </main>
      ${store.route.card ? keyed(store.route.card, cardDrawer({ id: store.route.card })) : nothing} ${toasts()}
    </div>`;
  }

  page() {
    const { boardId, at, session } = store.route;
    if (session) return keyed(session, sessionPage({ sessionKey: session }));
    const board = store.boards.find(({ id }) => id === boardId);
    document.title = `${board ? boardName(board, store.boards) : "All boards"} · Workboard`;
    if (!store.boards.length) return nothing;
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

/** @param {KeyboardEvent} event */
function shortcut(event) {
  if (
    /** @type {Element} */ (event.target).closest("input:not([type=checkbox]), textarea, select, dialog, form") ||
    event.altKey
  )
    return;
  if (event.ctrlKey || event.metaKey) return event.key === "z" ? undoLatest() : undefined;
  if (event.key === "Escape" && store.route.card && !store.held) return go(hrefWith({ card: "" }));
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
