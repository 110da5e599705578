import { html, nothing } from "lit";
import { Loader } from "../core/loader.js";
import { loadPref } from "../core/prefs.js";
import { define, View } from "../core/view.js";
import { withHiddenShown } from "../logic/diff.js";
import { inWords, sizeInWords } from "../logic/words.js";
import { markdown } from "../parts/markdown.js";
import { chip, notice, when } from "../parts/markup.js";
import { diffTable } from "./diff-table.js";
import { highlighterFor } from "./highlight.js";
import { placeOf } from "./rounds.js";

/** @type {Record<string, string>} */
const TONES = { added: "done", deleted: "danger", renamed: "warn" };

/** Draws what has become of a file, apart from its lines. @param {ChangedFile} file */
export function fileMarks({ kind, binary, bytes, formerBytes, modeChange, lineEnds, additions, deletions }) {
  const sizes = [formerBytes, bytes].flatMap((size) => (size === undefined ? [] : [sizeInWords(size)]));
  return html`${when(kind !== "modified", () => chip(inWords(kind), TONES[kind]))}
    ${binary ? chip("Binary") : html`<ins>+${additions}</ins> <del>−${deletions}</del>`}
    ${when(modeChange, () => chip(`Mode ${modeChange}`, "warn"))}${when(lineEnds, () => chip(`Line ends ${lineEnds}`, "warn"))}
    <small class="muted">${(binary ? sizes : sizes.slice(-1)).join(" → ")}</small>`;
}

/**
 * @typedef {object} FileProps
 * @property {ChangedFile} file
 * @property {string} patch is empty for a file that is too large to come with the others
 * @property {string} commit
 * @property {boolean} open
 * @property {boolean} isViewed
 * @property {() => void} toggleViewed
 * @property {() => Promise<Diff>} readAlone
 * @property {string[]} sides those whose lines can be commented on
 * @property {{round: number, lines: LineComment[]}} [asked] the last review's comments on this file
 */

/** Shows what a change does to one file. Its lines are drawn only while it is open. @extends {View<FileProps>} */
class FileDiff extends View {
  /** @type {boolean | undefined} */
  opened;
  highlighter = new Loader(this, () => (this.isOpen ? this.props.file.path : undefined), highlighterFor, {
    reloadOn: () => 0,
  });
  alone = new Loader(
    this,
    () => (this.isOpen && this.props.file.tooLarge) || undefined,
    () => this.props.readAlone(),
    { reloadOn: () => 0 },
  );

  /** @returns {boolean} */
  get isOpen() {
    return this.opened ?? (this.props.open && !this.props.isViewed);
  }

  lines() {
    const { file, commit, sides } = this.props;
    if (file.binary) return html`<p class="muted">This is a binary file.</p>`;
    if (this.alone.value?.truncated)
      return html`<p class="muted">
        This file is too large for a page. <code>workboard checkout</code> gives you all of it.
      </p>`;
    const patch = file.tooLarge ? this.alone.value?.diff : this.props.patch;
    if (patch === undefined) return this.alone.error ? notice(this.alone.error) : html`<p class="muted">Loading…</p>`;
    return diffTable({
      file,
      patch,
      commit,
      sides,
      split: loadPref("sideBySide", false),
      colour: this.highlighter.value,
    });
  }

  render() {
    const { file, isViewed, toggleViewed, asked } = this.props;
    const tick = () => {
      this.opened = undefined;
      toggleViewed();
    };
    return html`<div class="file">
      <label class="check viewed"
        ><input type="checkbox" aria-label=${`Viewed ${file.path}`} .checked=${isViewed} @change=${tick} />Viewed</label
      >
      <details
        .open=${this.isOpen}
        @toggle=${(/** @type {Event} */ event) => this.set(() => (this.opened = /** @type {HTMLDetailsElement} */ (event.target).open))}
      >
        <summary data-file>
          <code>${file.formerPath ? `${withHiddenShown(file.formerPath)} → ` : ""}${withHiddenShown(file.path)}</code>
          ${fileMarks(file)}
        </summary>
        ${asked?.lines.map((comment) => html`<div class="remark"><small>Asked in round ${asked.round}, at ${placeOf(comment)}</small>${markdown(comment.body)}</div>`)}
        ${this.isOpen ? this.lines() : nothing}
      </details>
    </div>`;
  }
}

export const fileDiff = define("wb-file-diff", FileDiff);
