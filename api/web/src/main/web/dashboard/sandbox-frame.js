import { store } from "../core/store.js";
import { safeUrl } from "../logic/address.js";

const SANDBOX_PREFIX = "ui/notifications/sandbox-";
/** The news of a very quick click can reach the sandbox's outer frame later than the request that it caused. */
const ACTIVATION_LAG_MS = 500;
const COLOURS = [
  "surface",
  "card",
  "elevated",
  "text",
  "text-strong",
  "muted",
  "border",
  "border-strong",
  "accent",
  "accent-fill",
  "accent-fg",
  "ok",
  "warn",
  "danger",
  "info",
];

/**
 * Wraps the iframe in which one widget runs. The frame is served from the sandbox's own origin, and never loads a
 * second page.
 */
export class SandboxFrame {
  element = document.createElement("iframe");
  #ended = new AbortController();
  #theme = "";
  /** @type {Map<string, (active: boolean) => void>} */
  #activationQueries = new Map();

  /**
   * @param {Sandbox} sandbox
   * @param {string} title
   * @param {string} page
   * @param {(message: any, ports: readonly MessagePort[]) => void} received what the page itself sends
   */
  constructor({ sandboxUrl, sandboxPort, sandboxOrigin }, title, page, received) {
    this.origin = new URL(sandboxOrigin ?? `${location.protocol}//${location.hostname}:${sandboxPort}`).origin;
    if (this.origin === location.origin) throw new Error("The sandbox must have an origin of its own.");
    Object.assign(this.element, { title, src: this.origin + sandboxUrl, referrerPolicy: "no-referrer" });
    this.element.sandbox.add("allow-scripts", "allow-same-origin", "allow-forms");
    window.addEventListener(
      "message",
      ({ source, origin, data, ports }) => {
        if (source !== this.element.contentWindow || origin !== this.origin) return;
        if (data?.method === `${SANDBOX_PREFIX}proxy-ready`)
          this.post({
            jsonrpc: "2.0",
            method: `${SANDBOX_PREFIX}resource-ready`,
            params: { html: page, renderId: "1", theme: currentTheme().mode },
          });
        else if (data?.method === `${SANDBOX_PREFIX}activation`)
          this.#activationQueries.get(data.params.id)?.(data.params.active);
        else if (data && typeof data === "object") received(data, ports);
      },
      { signal: this.#ended.signal },
    );
  }

  /** @param {object} message */
  post(message) {
    this.element.contentWindow?.postMessage(message, this.origin);
  }

  /** Gives the frame the page's colour scheme, in place of the system's. */
  followTheme() {
    if (this.#theme && this.#theme !== themeKey())
      this.post({ jsonrpc: "2.0", method: `${SANDBOX_PREFIX}theme`, params: { theme: currentTheme().mode } });
    this.#theme = themeKey();
  }

  /**
   * Checks that a person has just clicked or typed in the widget, and that it is visible and has the focus.
   * @returns {Promise<boolean>}
   */
  async hasUserActivation() {
    const deadline = performance.now() + ACTIVATION_LAG_MS;
    while (!(await this.#isActive())) {
      if (performance.now() > deadline) return false;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    return true;
  }

  /** @returns {Promise<boolean>} */
  async #isActive() {
    const id = String(Math.random());
    this.post({ jsonrpc: "2.0", method: `${SANDBOX_PREFIX}activation-query`, params: { id } });
    const active = await new Promise((resolve) => this.#activationQueries.set(id, resolve)).finally(() =>
      this.#activationQueries.delete(id),
    );
    return active && document.activeElement === this.element && !document.hidden && this.element.checkVisibility();
  }

  /** @param {unknown} url */
  async openLink(url) {
    const href = safeUrl(String(url));
    if (!href?.startsWith("http") || !(await this.hasUserActivation())) return false;
    window.open(href, "_blank", "noopener,noreferrer");
    return true;
  }

  close() {
    this.#ended.abort();
  }
}

/** Returns the page's theme for a widget, with each colour resolved to its present value. */
export function currentTheme() {
  const probe = document.body.appendChild(document.createElement("span"));
  const resolved = (/** @type {string} */ colour) => {
    probe.style.color = colour;
    return getComputedStyle(probe).color;
  };
  const mode = resolved("light-dark(#000, #fff)") === "rgb(0, 0, 0)" ? "light" : "dark";
  /** @type {Record<string, string>} */
  const tokens = Object.fromEntries([
    ...COLOURS.map((name) => [name, resolved(`var(--${name})`)]),
    ...["radius", "font-body", "font-mono"].map((name) => [
      name,
      getComputedStyle(probe).getPropertyValue(`--${name}`),
    ]),
  ]);
  probe.remove();
  return { mode, tokens };
}

/** Returns a string that changes whenever the theme may have changed. */
export const themeKey = () =>
  `${document.documentElement.dataset.theme} ${matchMedia("(prefers-color-scheme: dark)").matches}`;

/**
 * Returns a string that changes whenever a frame must be loaded again: after a redaction, or if its sandbox has moved.
 *
 * @param {Sandbox} sandbox
 */
export const frameKey = ({ sandboxOrigin, sandboxPort }) =>
  `${sandboxOrigin ?? sandboxPort} ${store.changeCounts.redactions}`;
