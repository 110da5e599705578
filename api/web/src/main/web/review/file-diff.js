import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { Loader } from "../core/loader.js";
import { define, View } from "../core/view.js";
import { linesOf, withHiddenShown } from "../logic/diff.js";
import { highlighterFor } from "./highlight.js";

const SIGNS = { added: "+", removed: "−", same: "", hunk: "", note: "" };

/** Shows what a change does to one file. Its lines are drawn only while it is open. @extends {View<{file: ChangedFile, patch: string, open: boolean}>} */
class FileDiff extends View {
  /** @type {boolean | undefined} */
  opened;
  highlighter = new Loader(
    this,
    () => ((this.opened ?? this.props.open) ? this.props.file.path : undefined),
    highlighterFor,
    { reloadOn: () => 0 },
  );

  lines() {
    const { file, patch } = this.props;
    if (file.binary || file.tooLarge)
      return html`<p class="muted">
        ${file.binary ? "This is a binary file." : "This file's changes are too large to show."}
      </p>`;
    const colour = this.highlighter.value ?? ((/** @type {string} */ text) => text);
    return guard(
      [patch, this.highlighter.value],
      () =>
        html`<table class="diff">
          ${linesOf(patch).map(
            ({ kind, text, before, after }) =>
              html`<tr data-kind=${kind}>
                <td>${before}</td>
                <td>${after}</td>
                <td>${SIGNS[kind]}</td>
                <td><code>${before || after ? colour(withHiddenShown(text)) : text}</code></td>
              </tr>`,
          )}
        </table>`,
    );
  }

  render() {
    const { path, formerPath, additions, deletions } = this.props.file;
    const open = this.opened ?? this.props.open;
    return html`<details
      class="file"
      .open=${open}
      @toggle=${(/** @type {Event} */ event) => this.set(() => (this.opened = /** @type {HTMLDetailsElement} */ (event.target).open))}
    >
      <summary>
        <code>${formerPath ? `${withHiddenShown(formerPath)} → ` : ""}${withHiddenShown(path)}</code>
        <ins>+${additions}</ins> <del>−${deletions}</del>
      </summary>
      ${open ? this.lines() : nothing}
    </details>`;
  }
}

export const fileDiff = define("wb-file-diff", FileDiff);
