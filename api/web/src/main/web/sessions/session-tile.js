import { html, nothing } from "lit";
import { navigate, hrefWith } from "../core/router.js";
import { store } from "../core/store.js";
import { write } from "../core/writes.js";
import { toAddress } from "../logic/address.js";
import { boardName } from "../logic/cards.js";
import { inWords } from "../logic/words.js";
import { agentLabel, ago, chip, field, options, externalLink, when } from "../parts/markup.js";
import { openFormDialog } from "../parts/dialog.js";
import { icon } from "../parts/icons.js";
import { moveHandle } from "../parts/lanes.js";

/** @type {Record<string, string>} */
const PULL_TONES = { open: "done", draft: "", merged: "purple", closed: "danger" };
const SHOWN_PULLS = 4;

/** @param {Pick<Session, "key" | "label" | "derivedTitle">} session */
export const sessionTitle = ({ label, derivedTitle, key }) =>
  label ?? derivedTitle ?? key.replace(/^agent:([^:]+):main$/, "Home of $1").replace(/^agent:[^:]+:/, "");

/** @param {PlacedSession} session
 * @param {() => import("../parts/menu.js").MenuItem[]} menu */
export function sessionTile(session, menu) {
  const { agentId, run, observerDigest, lastMessagePreview, pullRequests = [], source } = session;
  const order = Object.keys(PULL_TONES);
  const pulls = pullRequests.toSorted((a, b) => order.indexOf(a.state) - order.indexOf(b.state));
  return html`<article class="tile">
    <a href=${toAddress({ session: session.key })} draggable="false" dir="auto">${sessionTitle(session)}</a>
    ${when(observerDigest?.headline, () => html`<p class="headline" dir="auto">${observerDigest?.headline}</p>`)}
    ${when(lastMessagePreview, () => html`<p class="preview" dir="auto">${lastMessagePreview}</p>`)}
    <div class="chips">
      ${chip(inWords(run), { active: "running", failed: "danger" }[run])}${observerDigest ? chip(inWords(observerDigest.health)) : nothing}
      ${pulls.slice(0, SHOWN_PULLS).map(({ number, state, url, title }) => html`<span class="chip pull" data-tone=${PULL_TONES[state] || nothing} title=${title ?? nothing}>${externalLink(url, `#${number} ${state}`)}</span>`)}
      ${when(pulls.length > SHOWN_PULLS, () => chip(`+${pulls.length - SHOWN_PULLS}`))}
    </div>
    <footer>
      ${agentLabel(agentId)}<span class="muted"
        >${source === "operator" ? html`${icon("pin")}Pinned` : "By rule"} · ${ago(session.lastActivityAt)}</span
      >
    </footer>
    ${when(store.writable, () => html`<div class="tools">${moveHandle(sessionTitle(session), menu)}</div>`)}
  </article>`;
}

/**
 * Asks for a title and a board, and opens the session's card. The server creates the card if there is none.
 * @param {Session} session
 */
export const captureSession = (session) =>
  openFormDialog("Add to Workboard", {
    confirm: "Add card",
    body: html`${field("Title", html`<input name="title" required maxlength="180" autofocus .value=${sessionTitle(session).slice(0, 180)} />`)}
      ${field(
        "Board",
        html`<select name="boardId">
          ${options(
            store.boards
              .filter(({ kind, archivedAt }) => !kind && !archivedAt)
              .map((board) => [board.id, boardName(board, store.boards)]),
            "default",
          )}
        </select>`,
      )}
      <p class="muted">If the session has a card already, that one is opened.</p>`,
    submit: async (values) => {
      const { card } = await write("workboard.cards.captureSession", {
        ...values,
        sessionKey: session.key,
        agentId: session.agentId,
        notes: session.lastMessagePreview?.slice(0, 2000),
      });
      navigate(hrefWith({ card: card.id }));
    },
  });
