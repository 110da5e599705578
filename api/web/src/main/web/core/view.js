import { LitElement } from "lit";
import { serverEvents } from "./gateway.js";
import * as statics from "lit/static-html.js";

/**
 * A part of the page with state of its own. It draws into the page's own DOM, whenever its parent does.
 * @template Props
 */
export class View extends LitElement {
  static properties = { props: { attribute: false } };

  constructor() {
    super();
    this.props = /** @type {Props} */ ({});
  }

  createRenderRoot() {
    this.style.display = "contents";
    return this;
  }

  #ended = new AbortController();

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#ended.abort();
  }

  /** Listens to one of the server's events for as long as this view is there.
   * @param {string} name
   * @param {(payload: any) => unknown} listener */
  onServer(name, listener) {
    serverEvents.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail), {
      signal: this.#ended.signal,
    });
  }

  /** Changes this view's own fields, and draws it again.
   * @param {() => unknown} change */
  set(change) {
    change();
    this.requestUpdate();
  }
}

/**
 * Registers a view, and returns the function that places one.
 * @template Props
 * @param {string} name
 * @param {new () => View<Props>} view
 * @returns {(props: Props) => Markup}
 */
export function define(name, view) {
  customElements.define(name, view);
  const tag = statics.unsafeStatic(name);
  return (props) => statics.html`<${tag} .props=${props}></${tag}>`;
}
