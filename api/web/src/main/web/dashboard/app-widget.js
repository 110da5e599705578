import { html } from "lit";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { BEFORE_REMOVAL, define, View } from "../core/view.js";
import { write } from "../core/writes.js";
import { rateLimit } from "../logic/rate.js";
import { messageOf } from "../logic/words.js";
import { notice, when } from "../parts/markup.js";
import { sendWidgetPrompt } from "./prompts.js";
import { currentTheme, SandboxFrame, themeKey } from "./sandbox-frame.js";

const PROTOCOL = "2026-01-26";
const LEASE_RENEWAL = 8 * 60_000;
const TEARDOWN_ID = "teardown";
const TEARDOWN_PATIENCE = 3000;

/** Maps the CSS variables of the MCP Apps specification to the tokens of our theme. */
const VARIABLES = {
  "--color-background-primary": "card",
  "--color-background-secondary": "surface",
  "--color-text-primary": "text",
  "--color-text-secondary": "muted",
  "--color-border-primary": "border-strong",
  "--color-border-secondary": "border",
  "--color-text-danger": "danger",
  "--color-text-success": "ok",
  "--font-sans": "font-body",
  "--font-mono": "font-mono",
  "--border-radius-md": "radius",
};

function hostContext() {
  const { mode, tokens } = currentTheme();
  const variables = Object.fromEntries(Object.entries(VARIABLES).map(([name, token]) => [name, tokens[token]]));
  return {
    theme: mode,
    styles: { variables },
    displayMode: "inline",
    availableDisplayModes: ["inline"],
    platform: "web",
    locale: navigator.language,
  };
}

/**
 * Runs an MCP app in a sandbox, and implements the host's side of the MCP Apps protocol.
 * @extends {View<{sessionKey: string, widget: Widget, sized: (pixels: number) => void}>}
 */
class AppWidget extends View {
  lease = new Loader(
    this,
    () => ({
      sessionKey: this.props.sessionKey,
      name: this.props.widget.name,
      revision: this.props.widget.revision,
      instanceId: this.props.widget.instanceId,
    }),
    (query) => call("board.widget.appView", query),
    { reloadOn: () => [Math.floor(Date.now() / LEASE_RENEWAL), this.retries] },
  );
  retries = 0;
  /** @type {SandboxFrame | undefined} */
  frame;
  /** This is the key of the theme that the app knows. It is empty until the app reports that it is initialised. */
  theme = "";
  limit = rateLimit({ "tools/call": 120, "ui/message": 10, "ui/update-model-context": 12, "ui/open-link": 10 });

  /**
   * Removes the frame. It is set once the app has been asked to tear down.
   * @type {(() => void) | undefined}
   */
  finishTeardown;

  disconnectedCallback() {
    super.disconnectedCallback();
    if (!this.finishTeardown) this.frame?.close();
  }

  /**
   * Asks the app to tear down, and keeps it running out of sight until it answers. A browser without `moveBefore` cannot
   * keep a frame alive elsewhere, so there the request may come too late.
   * @param {SandboxFrame} frame
   */
  tearDown(frame) {
    if (!this.theme || this.finishTeardown) return;
    this.finishTeardown = () => {
      frame.close();
      frame.element.remove();
    };
    frame.element.style.display = "none";
    /** @type {any} */ (document.body).moveBefore?.(frame.element, null);
    this.send({ id: TEARDOWN_ID, method: "ui/resource-teardown", params: {} });
    setTimeout(this.finishTeardown, TEARDOWN_PATIENCE);
  }

  /** @param {object} message */
  send(message) {
    this.frame?.post({ jsonrpc: "2.0", ...message });
  }

  /** @param {any} message */
  async onFrameMessage({ id, method, params }) {
    if (method === "ui/notifications/initialized" && !this.theme) this.sendInitialData();
    if (method === "ui/notifications/size-changed" && Number.isFinite(params?.height)) this.props.sized(params.height);
    if (id === TEARDOWN_ID && method === undefined) this.finishTeardown?.();
    if (id === undefined || typeof method !== "string") return;
    try {
      const result = await this.answer(method, params ?? {});
      this.send(result ? { id, result } : { id, error: { code: -32601, message: "Method not found" } });
    } catch (error) {
      this.send({ id, error: { code: -32000, message: messageOf(error) } });
    }
  }

  /**
   * Sends the app its first data. The dashboard stores no result of the app's tool, so the tool is called again, but
   * only if it is granted and read-only.
   */
  async sendInitialData() {
    this.theme = themeKey();
    this.send({ method: "ui/notifications/tool-input", params: { arguments: {} } });
    const own = this.lease.value?.tools.find(({ name }) => name === this.props.widget.descriptor?.toolName);
    if (!own?.annotations?.readOnlyHint) return;
    this.send(
      await this.answer("tools/call", { name: own.name }).then(
        (params) => ({ method: "ui/notifications/tool-result", params }),
        (error) => ({ method: "ui/notifications/tool-cancelled", params: { reason: messageOf(error) } }),
      ),
    );
  }

  /** @param {string} method
   * @param {any} params
   * @returns {Promise<object | undefined>} */
  async answer(method, params) {
    const { sessionKey, widget } = this.props;
    const frame = /** @type {SandboxFrame} */ (this.frame);
    const lease = /** @type {AppLease} */ (this.lease.value);
    const textOf = (/** @type {any} */ content) =>
      [content ?? []]
        .flat()
        .map((block) => block?.text ?? "")
        .join("\n");
    if (["tools/call", "ui/message", "ui/update-model-context", "ui/open-link"].includes(method)) this.limit(method);
    switch (method) {
      case "ui/initialize":
        return {
          protocolVersion: PROTOCOL,
          hostInfo: { name: "workboard", version: "1" },
          hostContext: hostContext(),
          hostCapabilities: {
            openLinks: {},
            sandbox: { csp: lease.csp },
            ...(widget.grantState === "granted" && {
              serverTools: {},
              message: { text: {} },
              updateModelContext: { text: {} },
            }),
          },
        };
      case "ping":
        return {};
      case "ui/request-display-mode":
        return { mode: "inline" };
      case "ui/open-link":
        return { isError: !(await frame.openLink(params.url)) };
      case "tools/list":
        return { tools: lease.tools };
      case "tools/call":
        return write("board.app.callTool", { viewId: lease.viewId, name: params.name, arguments: params.arguments });
      case "ui/message":
      case "ui/update-model-context":
        if (widget.grantState !== "granted") throw new Error("This app is read-only until it is allowed.");
        if (method === "ui/message")
          return {
            isError: !(await sendWidgetPrompt(
              frame,
              { sessionKey, widget: widget.name, text: textOf(params.content) },
              async () => true,
            )),
          };
        return write("board.event", {
          sessionKey,
          widget: widget.name,
          payload: params.structuredContent ?? textOf(params.content),
        }).then(() => ({}));
      default:
        return undefined;
    }
  }

  updated() {
    this.frame?.followTheme();
    if (!this.theme || this.theme === themeKey()) return;
    this.theme = themeKey();
    this.send({ method: "ui/notifications/host-context-changed", params: hostContext() });
  }

  render() {
    const { widget } = this.props;
    const lease = this.lease.value;
    if (lease && !this.frame) {
      const frame = new SandboxFrame(lease, widget.title ?? widget.name, lease.html, (message) =>
        this.onFrameMessage(message),
      );
      frame.element.addEventListener(BEFORE_REMOVAL, () => this.tearDown(frame));
      this.frame = frame;
    }
    return html`${when(!this.frame && !this.lease.error, () => html`<p class="muted" role="status">Loading the app…</p>`)}${this.frame?.element}${when(this.lease.error, () => notice(html`${this.lease.error} <button class="quiet" @click=${() => this.set(() => this.retries++)}>Try again</button>`, "warn"))}`;
  }
}

export const appWidget = define("wb-app-widget", AppWidget);
