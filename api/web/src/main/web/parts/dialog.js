import { html, render } from "lit";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { messageOf } from "../logic/words.js";
import { notice } from "./markup.js";
import { iconButton } from "./icons.js";
import { toast } from "./toasts.js";

/**
 * Opens a modal dialog, and pauses live updates until it closes. Escape and its Close button ask before they discard
 * what was typed into a form, unless the form keeps a draft.
 * @param {string} title
 * @param {(close: () => void) => Markup} content
 * @param {{closed?: () => void, keepsDraft?: boolean}} [options]
 */
export function openDialog(title, content, { closed, keepsDraft } = {}) {
  const dialog = document.createElement("dialog");
  const release = store.pauseUpdates();
  const close = () => dialog.close();
  let typedInto = false;
  const dismiss = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (!typedInto || keepsDraft || (await askToDiscard())) close();
  };
  const { redactions } = store.changeCounts;
  const closeIfOutdated = () => {
    if (!dialog.open) return;
    if (store.connectionState === "signed-out") close();
    else if (redactions !== store.changeCounts.redactions && !keepsDraft) {
      close();
      toast("A dialog was closed, since it may have shown text that has been redacted.");
    }
  };
  store.addEventListener("change", closeIfOutdated);
  dialog.ariaLabel = title;
  dialog.addEventListener(
    "input",
    ({ target }) => (typedInto ||= Boolean(/** @type {HTMLInputElement} */ (target).form)),
  );
  // The browser lets a page refuse only the first of two `cancel` events, so Escape is caught before it becomes one.
  dialog.addEventListener("keydown", (event) => event.key === "Escape" && dismiss(event));
  dialog.addEventListener("cancel", dismiss);
  dialog.addEventListener("close", () => {
    store.removeEventListener("change", closeIfOutdated);
    dialog.remove();
    release();
    closed?.();
  });
  render(
    html`<header>
        <h2>${title}</h2>
        ${iconButton("close", "Close", dismiss)}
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
      { closed: () => resolve(false) },
    ),
  );

const askToDiscard = () =>
  openFormDialog("Discard what you typed?", {
    body: html`<p>It has not been saved.</p>`,
    confirm: "Discard",
    danger: true,
    submit: async () => {},
  });
