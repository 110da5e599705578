import { html, render } from "lit";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { messageOf } from "../logic/words.js";
import { notice } from "./bits.js";
import { iconButton } from "./icons.js";

/**
 * A modal dialog, during which live updates are held back.
 * @param {string} title
 * @param {(close: () => void) => Markup} content
 * @param {() => void} [closed]
 */
export function openDialog(title, content, closed) {
  const dialog = document.createElement("dialog");
  const release = store.hold();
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
  setTimeout(() => /** @type {HTMLElement | null} */ (dialog.querySelector("[autofocus]"))?.focus()); // views draw a moment later
}

/**
 * @typedef {object} FormProps
 * @property {Markup} body
 * @property {string} confirm
 * @property {boolean} [danger]
 * @property {(values: Record<string, string>) => Promise<unknown>} submit a failure is shown, and all that was typed stays
 * @property {() => void} cancel
 */

/** @extends {View<FormProps>} */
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
 * A dialog with a form. Resolves to whether it was carried out.
 * @param {string} title
 * @param {Omit<FormProps, "cancel">} props
 * @returns {Promise<boolean>}
 */
export const ask = (title, props) =>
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
