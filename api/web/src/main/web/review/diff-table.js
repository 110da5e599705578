import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { define, View } from "../core/view.js";
import { linesOf, sideBySide, withHiddenShown } from "../logic/diff.js";
import { iconButton } from "../parts/icons.js";
import { inputValue, when } from "../parts/markup.js";
import { lineDrafts, saveLineDrafts } from "./progress.js";

/** @typedef {import("../logic/diff.js").DiffLine} DiffLine */

const SIGNS = { added: "+", removed: "−", same: "", hunk: "", note: "" };

/** A long file is drawn this many rows at a time, so that the page stays quick. */
const ROWS_AT_A_TIME = 2000;

/**
 * Draws one file's lines, in one column or side by side. A click on a line's number begins a comment on it.
 * @extends {View<{file: ChangedFile, patch: string, commit: string, sides: string[], split: boolean, colour?: (line: string) => unknown}>}
 */
class DiffTable extends View {
  rowsShown = ROWS_AT_A_TIME;

  /** @param {string} side */
  pathOn(side) {
    const { path, formerPath } = this.props.file;
    return side === "old" ? (formerPath ?? path) : path;
  }

  /** @param {string} side @param {number} line @returns {(comment: LineComment) => boolean} */
  isOn = (side, line) => (comment) =>
    comment.side === side && comment.line === line && comment.path === this.pathOn(side);

  /** @param {string} side @param {number} line @param {string | undefined} body none removes the comment */
  setComment(side, line, body) {
    const others = lineDrafts(this.props.commit).filter((comment) => !this.isOn(side, line)(comment));
    saveLineDrafts(
      this.props.commit,
      body === undefined ? others : [...others, { path: this.pathOn(side), line, side, body }],
    );
  }

  /** @param {string} side @param {number} line */
  async begin(side, line) {
    this.setComment(side, line, lineDrafts(this.props.commit).find(this.isOn(side, line))?.body ?? "");
    this.requestUpdate();
    await this.updateComplete;
    /** @type {HTMLElement | null} */ (this.querySelector(`[data-on="${side} ${line}"]`))?.focus();
  }

  /** @param {DiffLine | undefined} line @param {"old" | "new"} side */
  number(line, side) {
    const number = side === "old" ? line?.before : line?.after;
    const open = number && this.props.sides.includes(side) && (side === "new" || line?.kind === "removed");
    return html`<td class="number" data-kind=${line?.kind ?? nothing}>
      ${open ? html`<button aria-label=${`Comment on ${side === "old" ? "the removed " : ""}line ${number} of ${this.pathOn(side)}`} @click=${() => this.begin(side, number)}>${number}</button>` : number}
    </td>`;
  }

  /** @param {DiffLine | undefined} line @param {number} [span] */
  code(line, span = 1) {
    const { colour = (text) => text } = this.props;
    const text = line && (line.before || line.after ? colour(withHiddenShown(line.text)) : line.text);
    return html`<td class="sign" data-kind=${line?.kind ?? nothing}>${line && SIGNS[line.kind]}</td>
      <td class="code" colspan=${span} data-kind=${line?.kind ?? nothing}><code>${text}</code></td>`;
  }

  /** @param {LineComment} comment */
  editor({ side = "new", line, body }) {
    return html`<tr>
      <td colspan="6" class="comment">
        <div class="line">
          <textarea
            class="grow"
            rows="2"
            maxlength="4000"
            data-on=${`${side} ${line}`}
            aria-label=${`Your comment on line ${line}`}
            placeholder="It is sent when you request changes"
            .value=${live(body)}
            @input=${(/** @type {Event} */ event) => this.setComment(side, line, inputValue(event))}
          ></textarea>
          ${iconButton("close", "Remove the comment", () => this.setComment(side, line, undefined))}
        </div>
      </td>
    </tr>`;
  }

  /** @param {(DiffLine | undefined)[]} pair its left and right line, which in one column are the same @param {LineComment[]} drafts */
  row([left, right], drafts) {
    const comments = drafts.filter(
      (comment) => this.isOn("old", left?.before ?? -1)(comment) || this.isOn("new", right?.after ?? -1)(comment),
    );
    const isText = Boolean(left?.before || right?.after);
    return html`<tr>
        ${this.props.split && isText ? [this.number(left, "old"), this.code(left), this.number(right, "new"), this.code(right)] : this.props.split ? [this.number(left, "old"), this.code(left, 4)] : [this.number(left, "old"), this.number(right, "new"), this.code(left)]}
      </tr>
      ${comments.map((comment) => this.editor(comment))}`;
  }

  render() {
    const { file, patch, commit, sides, split, colour } = this.props;
    const drafts = sides.length
      ? lineDrafts(commit).filter(({ path }) => path === file.path || path === file.formerPath)
      : [];
    return guard([patch, split, colour, String(sides), JSON.stringify(drafts), this.rowsShown], () => {
      const lines = linesOf(patch);
      const pairs = split ? sideBySide(lines) : lines.map((line) => [line, line]);
      const more = () => this.set(() => (this.rowsShown += ROWS_AT_A_TIME));
      return html`<table class="diff" ?data-split=${split}>
          ${when(
            split,
            () =>
              html`<colgroup>
                ${["number", "sign", "code", "number", "sign", "code"].map((name) => html`<col class=${name} />`)}
              </colgroup>`,
          )}
          ${pairs.slice(0, this.rowsShown).map((pair) => this.row(pair, drafts))}
        </table>
        ${when(pairs.length > this.rowsShown, () => html`<p><button @click=${more}>Show more of the ${(pairs.length - this.rowsShown).toLocaleString()} lines that follow</button></p>`)}`;
    });
  }
}

export const diffTable = define("wb-diff-table", DiffTable);
