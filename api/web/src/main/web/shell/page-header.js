import { html, nothing } from "lit";
import { store } from "../core/store.js";
import { boardName } from "../logic/cards.js";
import { chip, externalLink, when } from "../parts/markup.js";
import { icon } from "../parts/icons.js";

/**
 * Draws a page's title and actions. On a narrow screen it also has the button that opens the sidebar.
 * @param {unknown} title
 * @param {unknown} actions
 * @param {string} [subtitle]
 */
export const pageHeader = (title, actions, subtitle) =>
  html`<header class="page-header">
    <button class="quiet square narrow-only" popovertarget="sidebar" aria-label="Boards">
      ${icon("menu")}${when(store.inboxCount, () => html`<span class="chip badge" data-tone="warn" title="In the Inbox">${store.inboxCount}</span>`)}
    </button>
    <h1>${title}</h1>
    <p title=${subtitle ?? nothing}>${subtitle}</p>
    <div class="actions">${when(!store.may("write"), () => chip(html`${icon("lock")}Read-only`))}${actions}</div>
  </header>`;

/** @param {Board | undefined} board */
export const boardTitle = (board) =>
  board
    ? html`${boardMark(board)}<bdi>${boardName(board, store.boards)}</bdi>${when(board.archivedAt, () => chip("Archived"))}`
    : html`All boards`;

/** @param {Board} board */
export const boardMark = (board) =>
  html`<span class="board-mark" aria-hidden="true" data-tone=${board.color ?? nothing}
    >${board.icon && !/^[\w-]{3,}$/.test(board.icon) ? board.icon : icon(board.kind ? "pulse" : "board")}</span
  >`;

/**
 * Links to the board's automation job on the OpenClaw Gateway that runs it.
 * @param {Board | undefined} board
 */
export function automationLink(board) {
  const job = board?.automationJobId;
  const gateway = store.serverStatus?.link.url?.replace(/^ws/, "http").replace(/\/$/, "");
  if (!job) return nothing;
  return html`<span class="chip" title=${gateway ? job : `${job} runs only while a Gateway is linked.`}
    >${externalLink(gateway && `${gateway}/automations?job=${encodeURIComponent(job)}`, html`${icon("zap")} <span class="wide-only">Automation</span>`)}</span
  >`;
}
