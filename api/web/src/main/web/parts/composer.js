import { html } from "lit";
import { define, View } from "../core/view.js";
import { runAction } from "./toasts.js";

/**
 * Shows a box for writing a message. The text is cleared only after it has been sent.
 * @extends {View<{label: string, confirm: string, send: (text: string) => Promise<unknown>}>}
 */
class Composer extends View {
  busy = false;

  /** @param {Event} event */
  async submit(event) {
    event.preventDefault();
    const box = /** @type {HTMLTextAreaElement} */ (this.querySelector("textarea"));
    if (this.busy || !box.value.trim()) return;
    this.busy = true;
    await runAction(() => this.props.send(box.value).then(() => (box.value = "")));
    this.busy = false;
  }

  render() {
    const { label, confirm } = this.props;
    return html`<form class="composer" @submit=${this.submit}>
      <textarea
        rows="2"
        aria-label=${label}
        placeholder=${label}
        @keydown=${(/** @type {KeyboardEvent} */ event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && this.submit(event)}
      ></textarea>
      <button>${confirm}</button>
    </form>`;
  }
}

export const composer = define("wb-composer", Composer);
