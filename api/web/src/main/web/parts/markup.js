import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { replaceRoute } from "../core/router.js";
import { store } from "../core/store.js";
import { safeUrl } from "../logic/address.js";
import { dateTime, inWords, nameOfActor, relativeTime } from "../logic/words.js";
import { icon } from "./icons.js";

/** @param {unknown} shown
 * @param {() => Markup} markup */
export const when = (shown, markup) => (shown ? markup() : nothing);

/** @param {number} time */
export const ago = (time) => html`<time title=${dateTime(time)}>${relativeTime(time)}</time>`;

/** @param {Status} status */
export const statusMark = (status) => html`<span class="mark" data-tone=${status}></span>`;

/** @param {Status} status */
export const statusLabel = (status) => html`<span class="status">${statusMark(status)}${inWords(status)}</span>`;

/** @param {Priority} priority */
export const priorityLabel = (priority) =>
  priority === "normal"
    ? nothing
    : html`<span class="priority" data-tone=${priority}>${icon(priority)}${inWords(priority)}</span>`;

/** @param {unknown} content
 * @param {string} [tone] */
export const chip = (content, tone = "") => html`<span class="chip" data-tone=${tone || nothing}>${content}</span>`;

/** @param {string} id */
export function agentLabel(id) {
  const hue = [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 7);
  return html`<span class="agent"
    ><span
      class="avatar"
      aria-hidden="true"
      data-initial=${[...nameOfActor(id)][0] ?? ""}
      .style=${`--hue:${hue}`}
    ></span
    ><bdi title=${id}>${nameOfActor(id)}</bdi></span
  >`;
}

/** @param {Actor} actor */
export const actorLabel = ({ type, id, key }) =>
  html`<span class="actor" title=${key ? `${type}, with the key ${key}` : type}>${agentLabel(id)}${chip(type)}</span>`;

/**
 * Draws a link that opens in a new tab. If the address could run a script, it draws only the label.
 * @param {string | undefined} url
 * @param {unknown} label
 */
export function externalLink(url, label) {
  const href = safeUrl(url);
  return href
    ? html`<a href=${href} target="_blank" rel="noopener noreferrer">${label}</a>`
    : html`<span>${label}</span>`;
}

/** @param {unknown} content
 * @param {"info" | "warn" | "danger"} [tone] */
export const notice = (content, tone = "danger") =>
  when(
    content,
    () =>
      html`<div class="notice" data-tone=${tone} role=${tone === "danger" ? "alert" : "status"}>
        ${icon("warning")}
        <div>${content}</div>
      </div>`,
  );

/** @param {string} title
 * @param {unknown} advice */
export const emptyState = (title, advice) =>
  html`<div class="empty">
    <h2>${title}</h2>
    <p>${advice}</p>
  </div>`;

/** @param {string} label
 * @param {Markup} control */
export const field = (label, control) => html`<label class="field"><span>${label}</span>${control}</label>`;

/** @param {(string | string[])[]} choices a value, or a value and its label
 * @param {string | undefined} chosen */
export const options = (choices, chosen) =>
  choices
    .map((choice) => (typeof choice === "string" ? [choice, choice] : choice))
    .map(
      ([value, label]) => html`<option value=${value} .selected=${live(value === (chosen ?? ""))}>${label}</option>`,
    );

/**
 * The same for a form that reads its values on submit. It keeps the user's choice when the form is drawn again.
 * @param {string[][]} choices
 * @param {string | undefined} first
 */
export const initialOptions = (choices, first) =>
  choices.map(([value, label]) => html`<option value=${value} ?selected=${value === (first ?? "")}>${label}</option>`);

/** @param {string[]} names */
export const labelledChoices = (names) => names.map((name) => [name, inWords(name)]);

/** @param {Event} event */
export const inputValue = (event) => /** @type {HTMLInputElement} */ (event.target).value;

/**
 * Draws a filter whose value is kept in the page's address. The present value is offered even if no item has it.
 * @param {keyof Route} name
 * @param {string} label
 * @param {(string | string[])[]} choices
 */
export function filterSelect(name, label, choices) {
  const chosen = store.route[name];
  const missing = chosen && !choices.some((choice) => [choice].flat()[0] === chosen) ? [chosen] : [];
  return html`<select
    aria-label=${label}
    class=${chosen ? "filter set" : "filter"}
    @change=${(/** @type {Event} */ event) => replaceRoute({ [name]: inputValue(event) })}
  >
    ${options([["", label], ...choices, ...missing], chosen)}
  </select>`;
}

/** @param {string} name
 * @param {BlobPart} content */
export function download(name, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Draws a switch whose state is kept in the page's address. @param {keyof Route} name @param {string} label */
export const filterToggle = (name, label) =>
  html`<button
    class="filter"
    aria-pressed=${Boolean(store.route[name])}
    @click=${() => replaceRoute({ [name]: store.route[name] ? "" : "1" })}
  >
    ${label}
  </button>`;

/** Draws the search box, whose text is kept in the page's address. */
export const searchBox = () =>
  html`<label class="search"
    >${icon("search")}<input
      type="search"
      aria-label="Search cards"
      placeholder="Search"
      aria-keyshortcuts="/"
      .value=${live(store.route.q ?? "")}
      @input=${(/** @type {Event} */ event) => replaceRoute({ q: inputValue(event) })}
  /></label>`;
