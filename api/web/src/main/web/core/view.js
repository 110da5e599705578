import { LitElement } from "lit";
import { AsyncDirective, directive } from "lit/async-directive.js";
import { repeat } from "lit/directives/repeat.js";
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

/** This event reaches each frame inside a view just before the view is removed, while the frame's page still runs. */
export const BEFORE_REMOVAL = "wb-before-removal";

/** Lit disconnects a directive before it removes the element, whereas an element learns of its removal only afterwards. */
class WarnFrames extends AsyncDirective {
  /** @type {Element | undefined} */
  element;

  render() {}

  /** @param {import("lit").ElementPart} part */
  update(part) {
    this.element = part.element;
  }

  disconnected() {
    if (!this.element?.isConnected) return;
    for (const frame of this.element.querySelectorAll("iframe")) frame.dispatchEvent(new Event(BEFORE_REMOVAL));
  }
}

const warnFrames = directive(WarnFrames);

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
  return (props) => statics.html`<${tag} .props=${props} ${warnFrames()}></${tag}>`;
}

/**
 * Draws content afresh whenever its key changes. Lit's own `keyed` does not disconnect the directives in what it drops,
 * so the frames there would get no warning.
 *
 * @param {unknown} key @param {unknown} content
 */
export const keyed = (key, content) =>
  repeat(
    [content],
    () => key,
    () => content,
  );
