import { html } from "lit";
import { live } from "lit/directives/live.js";
import { loadDraft, saveDraft } from "../core/drafts.js";
import { define, View } from "../core/view.js";
import { inputValue } from "./markup.js";
import { runAction } from "./toasts.js";

/**
 * Shows a box for writing a message. The text is kept as a draft until it has been sent.
 * @extends {View<{draftName: string, label: string, confirm: string, send: (text: string) => Promise<unknown>}>}
 */
class Composer extends View {
  busy = false;

  /** @param {Event} event */
  async submit(event) {
    event.preventDefault();
    const { draftName, send } = this.props;
    const text = loadDraft(draftName) ?? "";
    if (this.busy || !text.trim()) return;
    this.busy = true;
    await runAction(async () => {
      await send(text);
      // What was typed while the message was on its way is the start of the next one.
      const now = loadDraft(draftName) ?? "";
      saveDraft(draftName, now.startsWith(text) ? now.slice(text.length) : now);
    });
    this.set(() => (this.busy = false));
  }

  render() {
    const { draftName, label, confirm } = this.props;
    return html`<form class="composer" @submit=${this.submit}>
      <textarea
        rows="2"
        aria-label=${label}
        placeholder=${label}
        .value=${live(loadDraft(draftName) ?? "")}
        @input=${(/** @type {Event} */ event) => saveDraft(draftName, inputValue(event))}
        @keydown=${(/** @type {KeyboardEvent} */ event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && this.submit(event)}
      ></textarea>
      <button>${confirm}</button>
    </form>`;
  }
}

export const composer = define("wb-composer", Composer);
