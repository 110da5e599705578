import { html } from "lit";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { write } from "../core/writes.js";
import { inWords } from "../logic/words.js";
import { ago, chip, download, field, initialOptions, externalLink, when, labelledChoices } from "../parts/markup.js";
import { openFormDialog } from "../parts/dialog.js";
import { iconButton } from "../parts/icons.js";
import { runAction } from "../parts/toasts.js";
import { addButton, entries, queryUnlessPast, drawerSection } from "./part.js";
import { OUTCOME_TONES } from "./runs.js";

const LARGEST_ATTACHMENT = 256 * 1024;

/** @param {string} label
 * @param {string} name */
const text = (label, name) => field(label, html`<input name=${name} ?autofocus=${name === "label"} />`);

/** @param {Card} card */
export const addProof = ({ id }) =>
  openFormDialog("Add proof", {
    confirm: "Add proof",
    submit: (values) => write("workboard.cards.proof", { id, ...values }),
    body: html`<div class="row">
        ${text("What was checked", "label")}${field(
          "Outcome",
          html`<select name="status">
            ${initialOptions(labelledChoices(["passed", "failed", "skipped", "unknown"]), "passed")}
          </select>`,
        )}
      </div>
      ${text("Command", "command")}${text("Address", "url")}${text("Note", "note")}`,
  });

/** @param {Card} card */
const addArtifact = ({ id }) =>
  openFormDialog("Add artifact", {
    confirm: "Add artifact",
    submit: (values) => write("workboard.cards.artifact", { id, ...values }),
    body: html`${text("Name", "label")}${text("Address", "url")}${text("Or a path", "path")}`,
  });

/** @param {Card} card
 * @param {HTMLInputElement} input */
async function attach({ id }, input) {
  const files = [...(input.files ?? [])];
  input.value = "";
  for (const file of files) {
    if (file.size > LARGEST_ATTACHMENT)
      throw new Error(`${file.name} is larger than the limit of ${LARGEST_ATTACHMENT / 1024} KiB.`);
    const contentBase64 = btoa(
      Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""),
    );
    await write("workboard.cards.attachments.add", { id, fileName: file.name, mimeType: file.type, contentBase64 });
  }
}

/**
 * Downloads an attachment. It is never shown in the page, because it could be HTML with a script.
 * @param {Attachment} attachment
 */
async function save({ id, fileName }) {
  const { contentBase64 } = await call("workboard.cards.attachments.get", { id });
  download(
    fileName,
    Uint8Array.from(atob(contentBase64), (letter) => letter.charCodeAt(0)),
  );
}

/**
 * Shows a card's proof, artifacts and attachments.
 * @extends {View<{card: Card}>}
 */
class Evidence extends View {
  files = new Loader(
    this,
    () => queryUnlessPast(this.props.card),
    (query) => call("workboard.cards.attachments.list", query),
    { reloadOn: () => this.props.card.updatedAt },
  );

  render() {
    const { card } = this.props;
    const discard = (/** @type {Attachment} */ { id, fileName }) =>
      openFormDialog(`Remove ${fileName}?`, {
        body: html`<p>It goes from the card. Only a redaction erases it from the log.</p>`,
        confirm: "Remove",
        danger: true,
        submit: () => write("workboard.cards.attachments.delete", { id: card.id, attachmentId: id }),
      });
    return html`${drawerSection(
      "Proof",
      entries(
        card.metadata?.proof,
        ({ status, label, command, url, note, createdAt }) =>
          html` <div class="line">
              ${chip(inWords(status), OUTCOME_TONES[status])}<span class="grow">${externalLink(url, label ?? url)}</span
              ><span class="muted">${ago(createdAt)}</span>
            </div>
            ${when(command, () => html`<pre tabindex="0">${command}</pre>`)}${when(note, () => html`<p>${note}</p>`)}`,
        "None. Proof is what a worker reports; nobody has checked it.",
      ),
      addButton("Add proof", () => addProof(card)),
    )}
    ${drawerSection(
      "Artifacts",
      entries(
        card.metadata?.artifacts,
        ({ label, url, path }) =>
          html`<div class="line">
            ${externalLink(url, label ?? url)}${when(path, () => html`<code>${path}</code>`)}
          </div>`,
        "None.",
      ),
      addButton("Add artifact", () => addArtifact(card)),
    )}
    ${drawerSection(
      "Attachments",
      entries(
        (this.files.value ?? card.metadata)?.attachments,
        (file) =>
          html` <div class="line">
            <span class="grow">${file.fileName} <span class="muted">${file.note}</span></span
            ><span class="muted">${Math.ceil(file.byteSize / 1024)} KiB</span>
            ${iconButton("download", `Download ${file.fileName}`, () => runAction(() => save(file)))}${when(store.writable, () => iconButton("close", `Remove ${file.fileName}`, () => discard(file)))}
          </div>`,
        "None.",
      ),
      html`${addButton("Attach", () => this.querySelector("input")?.click())}<input
          type="file"
          multiple
          hidden
          @change=${(/** @type {Event} */ event) => runAction(() => attach(card, /** @type {HTMLInputElement} */ (event.target)))}
        />`,
    )}`;
  }
}

export const evidence = define("wb-evidence", Evidence);
