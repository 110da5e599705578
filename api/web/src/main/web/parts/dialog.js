import { html, render } from "lit";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { messageOf } from "../logic/words.js";
import { notice } from "./markup.js";
import { iconButton } from "./icons.js";

/**
 * Opens a modal dialog, and pauses live updates until it closes.
 * @param {string} title
 * @param {(close: () => void) => Markup} content
 * @param {() => void} [closed]
 */
export function openDialog(title, content, closed) {
  const dialog = document.createElement("dialog");
  const release = store.pauseUpdates();
  const close = () => dialog.close();
  dialog.ariaLabel = title;
  dialog.addEventListener("close", () => {
    dialog.remove();
    release();
    closed?.();
  });
  render(
    html`<header>
        <h2>${title}</h2>
        ${iconButton("close", "Close", close)}
      </header>
      ${content(close)}`,
    dialog,
  );
  document.body.append(dialog);
  dialog.showModal();
  // The views inside render asynchronously, so their fields exist only a moment later.
  setTimeout(() => /** @type {HTMLElement | null} */ (dialog.querySelector("[autofocus]"))?.focus());
}

/**
 * @typedef {object} FormProps
 * @property {Markup} body
 * @property {string} confirm
 * @property {boolean} [danger]
 * @property {(values: Record<string, string>) => Promise<unknown>} submit a failure is shown, and all that was typed stays
 * @property {() => void} cancel
 */

/**
 * Shows a form with its buttons. If submitting fails, it shows why and keeps what was typed.
 * @extends {View<FormProps>}
 */
class Form extends View {
  error = "";
  busy = false;

  /** @param {SubmitEvent} event */
  async submit(event) {
    event.preventDefault();
    if (this.busy) return;
    this.set(() => Object.assign(this, { busy: true, error: "" }));
    try {
      await this.props.submit(
        /** @type {Record<string, string>} */ (
          Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (event.target)))
        ),
      );
    } catch (error) {
      this.error = messageOf(error);
    }
    this.set(() => (this.busy = false));
  }

  render() {
    const { body, confirm, danger, cancel } = this.props;
    return html`<form @submit=${this.submit}>
      <div class="fields">${body}</div>
      <footer>
        ${notice(this.error)}<button type="button" @click=${cancel}>Cancel</button
        ><button class=${danger ? "danger" : "primary"} aria-busy=${this.busy}>${confirm}</button>
      </footer>
    </form>`;
  }
}

export const form = define("wb-form", Form);

/**
 * Opens a dialog with a form. It resolves to true once the form is submitted with success, and to false if it is
 * dismissed.
 * @param {string} title
 * @param {Omit<FormProps, "cancel">} props
 * @returns {Promise<boolean>}
 */
export const openFormDialog = (title, props) =>
  new Promise((resolve) =>
    openDialog(
      title,
      (close) =>
        form({
          ...props,
          cancel: close,
          submit: (values) =>
            props
              .submit(values)
              .then(() => resolve(true))
              .then(close),
        }),
      () => resolve(false),
    ),
  );
