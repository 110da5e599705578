import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { drawerSection } from "../card/part.js";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { loadPref, savePref } from "../core/prefs.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { markOf, withHiddenShown } from "../logic/diff.js";
import { counted } from "../logic/words.js";
import { chip, notice, when } from "../parts/markup.js";
import { fileDiff, fileMarks } from "./file-diff.js";
import { noteSeen, roundSeenBefore, toggleViewed, viewedFiles } from "./progress.js";

/** Files are open at first until their diffs add up to this many characters. */
const OPEN_AT_FIRST = 60_000;

/**
 * Shows the files of one commit of a change. It opens on what is new since the round that this person last looked at.
 * @extends {View<{id: string, change: CardChange, mayComment: boolean, arrived: (commit: string) => unknown}>}
 */
class ChangedFiles extends View {
  /** @type {boolean | undefined} */
  whole;
  /** The server has only the latest round, so these stay readable when another has come. @type {Map<string, Diff>} */
  diffs = new Map();
  diff = new Loader(
    this,
    () => ({ id: this.props.id, sinceRound: this.since }),
    (query) => this.read(query),
    { reloadOn: () => 0 },
  );

  get earlierRound() {
    return roundSeenBefore(this.props.id, this.props.change.round);
  }

  get since() {
    return (this.whole ?? this.props.change.state === "landed") ? undefined : this.earlierRound;
  }

  /** @param {{id: string, sinceRound?: number, path?: string}} query */
  read = async (query) => {
    const key = JSON.stringify([query, store.changeCounts.redactions]);
    const diff = this.diffs.get(key) ?? (await call("workboard.cards.diff", query));
    if (diff.commit !== this.props.change.commit)
      throw new Error("A new round has replaced this one, so this cannot be read any more.");
    this.diffs.set(key, diff);
    this.props.arrived(diff.commit);
    return diff;
  };

  connectedCallback() {
    super.connectedCallback();
    document.addEventListener("keydown", this.onKey);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    document.removeEventListener("keydown", this.onKey);
  }

  updated() {
    if (this.diff.value && this.props.change.state === "in_review") noteSeen(this.props.id, this.props.change.round);
  }

  /** @returns {HTMLElement[]} */
  get headers() {
    return [...this.querySelectorAll("summary[data-file]")].map((header) => /** @type {HTMLElement} */ (header));
  }

  /** @param {number} index */
  goTo(index) {
    const header = this.headers[index];
    header?.parentElement?.scrollIntoView({ block: "start" });
    header?.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  onKey = (event) => {
    const target = /** @type {Element} */ (event.target);
    if (
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      target.closest("input:not([type=checkbox]), textarea, select, dialog")
    )
      return;
    const present = this.headers.findIndex((header) => header.closest(".file")?.contains(target));
    if (event.key === "j") this.goTo(present + 1);
    if (event.key === "k") this.goTo(Math.max(0, present - 1));
    if (event.key === "v") this.headers[present]?.closest(".file")?.querySelector("input")?.click();
  };

  controls() {
    const split = loadPref("sideBySide", false);
    const choose = (/** @type {boolean} */ whole) => () => this.set(() => (this.whole = whole));
    return html`<div class="chips">
      ${when(
        this.earlierRound,
        () =>
          html`<button class="filter" aria-pressed=${Boolean(this.since)} @click=${choose(false)}>
              Since round ${this.earlierRound}
            </button>
            <button class="filter" aria-pressed=${!this.since} @click=${choose(true)}>All changes</button>`,
      )}
      <button class="filter" aria-pressed=${split} @click=${() => savePref("sideBySide", !split)}>Side by side</button>
      <span class="muted wide-only">Keys: j next file, k previous file, v viewed</span>
    </div>`;
  }

  render() {
    const { id, change, mayComment } = this.props;
    if (!this.diff.value) return html`${notice(this.diff.error)}${when(this.diff.error, () => this.controls())}`;
    const { commit, diff, files, truncated } = this.diff.value;
    const viewed = viewedFiles(id);
    const rows = files.map((file) => {
      const patch = diff.slice(file.start, file.end);
      const mark = markOf(file.path + (patch || commit));
      return { file, patch, mark, isViewed: viewed.includes(mark) };
    });
    const asked = change.returns?.findLast(({ lines }) => lines);
    return drawerSection(
      `${counted(files.length, "file")} changed${this.since ? ` since round ${this.since}` : ""}`,
      html`${this.controls()}
      ${when(truncated && !files.some(({ tooLarge }) => tooLarge), () => notice(html`The change has more files than these. <code>workboard checkout ${id.slice(0, 8)}</code> gives you all.`, "warn"))}
      ${when(
        files.length > 1,
        () =>
          html`<details class="file-list" ?open=${files.length <= 20}>
            <summary>${rows.filter(({ isViewed }) => isViewed).length} of ${files.length} viewed</summary>
            <ul aria-label="Changed files">
              ${rows.map(({ file, isViewed }, index) => html`<li><button class="quiet" @click=${() => this.goTo(index)}>${withHiddenShown(file.path)}</button>${fileMarks(file)}${isViewed ? chip("Viewed", "done") : nothing}</li>`)}
            </ul>
          </details>`,
      )}
      ${repeat(
        rows,
        ({ mark }) => mark,
        ({ file, patch, mark, isViewed }) =>
          fileDiff({
            file,
            patch,
            commit,
            open: file.start < OPEN_AT_FIRST && !file.tooLarge,
            isViewed,
            toggleViewed: () => toggleViewed(id, mark),
            readAlone: () => this.read({ id, sinceRound: this.since, path: file.path }),
            // The old side of a diff between rounds is no file of any commit, so a comment cannot name its lines.
            sides: mayComment ? (this.since ? ["new"] : ["new", "old"]) : [],
            asked: asked && {
              round: asked.round,
              lines: (asked.lines ?? []).filter(({ path }) => path === file.path || path === file.formerPath),
            },
          }),
      )}`,
    );
  }
}

export const changedFiles = define("wb-changed-files", ChangedFiles);
