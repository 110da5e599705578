import { LitElement } from "lit";
import { serverEvents } from "./connection.js";
import * as statics from "lit/static-html.js";

/**
 * This is the base of every component with state of its own. It has no shadow DOM, and renders whenever its parent
 * does.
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

  /**
   * Listens to one of the server's events until this view leaves the page.
   * @param {string} name
   * @param {(payload: any) => unknown} listener
   */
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
 * Registers a view as a custom element, and returns a function that puts one into a template.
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
