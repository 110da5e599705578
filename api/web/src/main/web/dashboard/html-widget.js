import { html } from "lit";
import { call } from "../core/connection.js";
import { Unanswered } from "../core/errors.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { write } from "../core/writes.js";
import { rateLimit } from "../logic/rate.js";
import { messageOf } from "../logic/words.js";
import { notice } from "../parts/markup.js";
import { sendWidgetPrompt } from "./prompts.js";
import { currentTheme, SandboxFrame, themeKey } from "./sandbox-frame.js";

const PREFIX = "openclaw:widget-";
const PER_MINUTE = {
  "prompt.send": 10,
  "state.emit": 12,
  "data.read": 120,
  "action.run": 30,
  "cron.trigger": 10,
  "host.open": 10,
};

/**
 * @typedef {object} PageProps
 * @property {string} sessionKey
 * @property {string} title
 * @property {string} url
 * @property {Sandbox} sandbox
 * @property {string} [name]
 * @property {string} [ticket] a page that is only in the conversation has none, and so can only talk to its agent
 * @property {string} [canvasId] names such a page
 * @property {(pixels?: number) => void} sized no pixels means that the page fills whatever it is given
 */

/**
 * Runs an agent's HTML in a sandbox, and answers the requests that it makes through sandbox/bridge.js. A renewed ticket
 * is passed on without reloading the frame.
 * @extends {View<PageProps>}
 */
class HtmlWidget extends View {
  /** @type {SandboxFrame | undefined} */
  frame;
  /** @type {MessagePort | undefined} */
  port;
  offeredTicket = "";
  acknowledgedTicket = "";
  theme = "";
  problem = "";
  limit = rateLimit(PER_MINUTE);
  lastState = { json: "", at: 0 };

  /** This is why the widget's latest request failed. */
  refusal = "";
  /** Whether that was only for want of a connection, which is no fault of the widget's. */
  lostConnection = false;
  /** Names the latest try to fetch the page. A failed one is repeated after a reconnect, or with a new address. */
  tried = "";

  async load() {
    const { url, ticket, sandbox, title } = this.props;
    const attempt = `${store.changeCounts.connection} ${url}`;
    if (this.tried === attempt) return;
    this.tried = attempt;
    try {
      const response = await fetch(url, { headers: ticket ? {} : { Authorization: `Bearer ${store.token}` } });
      if (!response.ok) throw new Error((await response.json()).error.message);
      const page = await response.text();
      if (!this.isConnected || this.frame) return;
      this.frame = new SandboxFrame(sandbox, title, page, (message, ports) => this.onFrameMessage(message, ports));
      this.problem = "";
    } catch (error) {
      if (!this.frame) this.problem = error instanceof TypeError ? "The server cannot be reached." : messageOf(error);
    }
    this.requestUpdate();
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.frame?.close();
    this.port?.close();
  }

  /** @param {any} message
   * @param {readonly MessagePort[]} ports */
  onFrameMessage({ type, height, message }, ports) {
    if (type === `${PREFIX}bridge-port-offer` && !this.port && ports[0]) {
      this.port = ports[0];
      this.port.onmessage = ({ data }) => this.onPortMessage(data ?? {});
      this.updated();
    } else if (type === `${PREFIX}size`) this.props.sized(Number.isFinite(height) ? height : undefined);
    else if (type === `${PREFIX}runtime-error` && !this.problem)
      this.set(() => (this.problem = `Its script failed: ${String(message).slice(0, 500)}`));
  }

  updated() {
    if (!this.frame) this.load();
    if (this.lostConnection && store.connectionState === "open" && this.problem.includes(this.refusal.slice(0, 100)))
      this.set(() => Object.assign(this, { problem: "", lostConnection: false }));
    this.frame?.followTheme();
    if (!this.port) return;
    const ticket = this.props.ticket ?? "none";
    if (ticket !== this.offeredTicket)
      this.port.postMessage({
        type: `${PREFIX}host-init`,
        ticket: (this.offeredTicket = ticket),
        controlUiBaseUrl: location.origin,
      });
    if (this.theme !== themeKey()) this.frame?.post({ type: `${PREFIX}theme`, ...currentTheme() });
    this.theme = themeKey();
  }

  /** @param {any} message */
  async onPortMessage({ type, id, method, params, ticket }) {
    if (type === `${PREFIX}host-init-ack`) this.acknowledgedTicket = ticket;
    if (type !== `${PREFIX}bridge-request` || typeof id !== "string" || !id || id.length > 128) return;
    const answer = (/** @type {object} */ outcome) =>
      this.port?.postMessage({ type: `${PREFIX}bridge-response`, id, ...outcome });
    try {
      if (!ticket || ticket !== this.acknowledgedTicket) throw new Error("That is not this widget's ticket.");
      if (!Object.hasOwn(PER_MINUTE, method)) throw new Error("There is no such method.");
      answer({ ok: true, result: await this.perform(method, params ?? {}) });
      // A script that failed only because a request did is working again.
      if (this.refusal && this.problem.includes(this.refusal.slice(0, 100))) this.set(() => (this.problem = ""));
    } catch (error) {
      this.refusal = messageOf(error);
      this.lostConnection = store.connectionState !== "open" || error instanceof Unanswered;
      answer({ ok: false, error: this.refusal });
    }
  }

  /**
   * Carries out one request of the widget. The ticket that goes to the server comes from the props and never from the
   * request, so a widget cannot act as another.
   * @param {string} method
   * @param {any} given
   */
  async perform(method, { text, payload = null, bindingId, action, jobId, params, url }) {
    const { sessionKey, name, ticket, canvasId } = this.props;
    const frame = /** @type {SandboxFrame} */ (this.frame);
    if (method === "state.emit") {
      const json = JSON.stringify(payload);
      if (json === this.lastState.json && Date.now() - this.lastState.at < 5000) return { ok: true, appended: false };
      this.lastState = { json, at: Date.now() };
    }
    this.limit(method);
    if (method === "host.open") return frame.openLink(url);
    if (method === "prompt.send")
      return sendWidgetPrompt(
        frame,
        { sessionKey, widget: name, text },
        async () => !ticket || (await call("board.prompt.authorize", { ticket })).confirmationRequired,
      );
    if (method === "state.emit") return write("board.event", { ticket, canvasId, payload });
    if (!ticket) throw new Error("Only a widget that is pinned to the dashboard can do this.");

    if (method === "data.read") return call("board.data.read", { ticket, bindingId, params });
    return write(
      "board.action",
      method === "cron.trigger" ? { ticket, action: method, jobId } : { ticket, action, params },
    );
  }

  render() {
    return html`${this.frame?.element}${notice(this.problem, "warn")}`;
  }
}

export const htmlWidget = define("wb-html-widget", HtmlWidget);
