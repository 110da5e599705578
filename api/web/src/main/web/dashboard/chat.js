import { html } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { call } from "../core/connection.js";
import { isRefusal } from "../core/errors.js";
import { Loader } from "../core/loader.js";
import { store } from "../core/store.js";
import { define, keyed, View } from "../core/view.js";
import { write } from "../core/writes.js";
import { ago, notice, when } from "../parts/markup.js";
import { composer } from "../parts/composer.js";
import { openFormDialog } from "../parts/dialog.js";
import { icon, iconButton } from "../parts/icons.js";
import { markdown } from "../parts/markdown.js";
import { runAction, toast } from "../parts/toasts.js";
import { htmlWidget } from "./html-widget.js";
import { frameKey } from "./sandbox-frame.js";

/** A widget that fills whatever it is given gets this many pixels. */
const FILLING_HEIGHT = 320;

/** Pins a widget of the conversation, and asks first if that would replace another. @param {Canvas} canvas */
async function pinToDashboard({ id, title }) {
  const pin = (/** @type {boolean} */ replace) =>
    write("board.widget.pin", { id, replace }).then(() => toast(`Pinned “${title}”.`));
  try {
    await pin(false);
  } catch (error) {
    if (!isRefusal(error, "widget_exists")) throw error;
    await openFormDialog(`Replace “${title}”?`, {
      body: html`<p>The dashboard has a widget of this title already. Its content and its grant would go.</p>`,
      confirm: "Replace",
      danger: true,
      submit: () => pin(true),
    });
  }
}

/**
 * Shows a session's conversation: its transcript from a linked OpenClaw Gateway, or else its inbox.
 * @extends {View<{sessionKey: string, prepare?: () => Promise<unknown>}>}
 */
class Chat extends View {
  changes = 0;
  history = new Loader(
    this,
    () => ({ sessionKey: this.props.sessionKey }),
    (query) => call("chat.history", query),
    { reloadOn: () => [this.changes, store.serverStatus?.link.state], minIntervalMs: 400 },
  );
  /** @type {Record<string, number>} */
  heights = {};
  shown = 0;

  connectedCallback() {
    super.connectedCallback();
    this.onServer(
      "chat.changed",
      ({ sessionKey }) => sessionKey === this.props.sessionKey && this.set(() => this.changes++),
    );
  }

  reset = () =>
    openFormDialog("Reset the conversation?", {
      body: html`<p>
        The agent's context is reset, and the messages and widgets in this conversation go.
        <strong>The dashboard stays.</strong>
      </p>`,
      confirm: "Reset",
      danger: true,
      submit: () => write("sessions.reset", { key: this.props.sessionKey }),
    });

  /** @param {string} text */
  send = async (text) => {
    if (/^\/(new|reset)$/.test(text.trim())) return void this.reset();
    await this.props.prepare?.();
    await write("sessions.prompt", { sessionKey: this.props.sessionKey, text });
  };

  updated() {
    const log = /** @type {HTMLElement} */ (this.querySelector(".log"));
    if (log.childElementCount !== this.shown) log.scrollTop = log.scrollHeight;
    this.shown = log.childElementCount;
  }

  render() {
    const { source, transcript = [], inbox = [], widgets = [] } = this.history.value ?? {};
    const items = [
      ...transcript.map(({ role, text, at }, index) => ({
        at,
        id: `turn ${at} ${index}`,
        draw: () => html`<div class="message" data-role=${role}>${markdown(text)}</div>`,
      })),
      ...inbox.map(({ kind, text, widget, at, taken }, index) => ({
        at,
        id: `inbox ${at} ${index}`,
        draw: () =>
          html`<div class="message" data-role=${kind === "prompt" ? "user" : "notice"}>
            <p dir="auto">${text}</p>
            <small
              >${widget && kind === "prompt" ? `From ${widget} · ` : ""}${ago(at)} ·
              ${taken ? "Read" : "Not read yet"}</small
            >
          </div>`,
      })),
      ...widgets.map((widget) => ({ at: widget.at, id: widget.id, draw: () => this.canvas(widget) })),
    ].sort((a, b) => a.at - b.at);
    return html`<section class="chat" aria-label="Conversation">
      <header>
        <h2>${source === "inbox" ? "Inbox" : "Conversation"}</h2>
        ${when(store.writable, () => iconButton("refresh", "Reset the conversation", this.reset))}
      </header>
      <div class="log" role="log" tabindex="0" aria-label="Messages">
        ${notice(this.history.error, "warn")}
        ${when(source && !items.length, () => html`<p class="muted">${source === "inbox" ? html`What you write here waits until the agent takes it with its <code>session_inbox</code> tool.` : "Nothing has been said yet."}</p>`)}
        ${repeat(
          items,
          ({ id }) => id,
          ({ draw }) => draw(),
        )}
      </div>
      ${when(store.writable, () => composer({ draftName: `chat.${this.props.sessionKey}`, label: "Message the agent", confirm: "Send", send: this.send }))}
    </section>`;
  }

  /** @param {Canvas} canvas */
  canvas(canvas) {
    const { id, title, url } = canvas;
    const pin = () => runAction(() => pinToDashboard(canvas));
    const sized = (pixels = FILLING_HEIGHT) =>
      pixels !== this.heights[id] && this.set(() => (this.heights[id] = pixels));
    return html`<section class="widget" aria-label=${`${title}, in the conversation`}>
      <header>
        <h3 dir="auto">${title}</h3>
        ${when(store.writable, () => html`<button class="quiet" @click=${pin}>${icon("pin")}Pin to dashboard</button>`)}
      </header>
      <div class="content" .style=${`flex:none;height:${Math.min(640, (this.heights[id] ?? 80) + 13)}px`}>
        ${keyed(frameKey(canvas), htmlWidget({ sessionKey: this.props.sessionKey, canvasId: id, title, url, sandbox: canvas, sized }))}
      </div>
    </section>`;
  }
}

export const chat = define("wb-chat", Chat);
