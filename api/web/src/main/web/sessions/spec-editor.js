import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import { COLORS } from "../board/board-form.js";
import { BoardSaver } from "../board/board-saver.js";
import { define, View } from "../core/view.js";
import { anchorForStep, placedBefore } from "../logic/ordering.js";
import { inWords } from "../logic/words.js";
import { field, options, inputValue, labelledChoices } from "../parts/markup.js";
import { form, openDialog } from "../parts/dialog.js";
import { icon, iconButton } from "../parts/icons.js";

/** @type {["run" | "health" | "pullRequest", string, string[]][]} */
const FACTS = [
  ["run", "Run", ["active", "idle", "failed"]],
  ["health", "Health", ["on-track", "grinding", "stuck", "waiting-on-user", "wrapping-up", "done", "failed"]],
  ["pullRequest", "Pull request", ["none", "open", "draft", "merged", "closed"]],
];
const INCLUDES = /** @type {const} */ ([
  ["includeArchived", "Archived sessions"],
  ["includeAutomation", "Automation and system sessions"],
  ["includeHome", "Home sessions"],
]);

/** @param {SessionsColumn} column */
const rulesOf = (column) => [column.match ?? []].flat();

/** @param {Rule} rule */
const ruleInWords = (rule) =>
  [
    ...FACTS.flatMap(([fact, label]) =>
      rule[fact] ? [`${label} is ${rule[fact].map((value) => inWords(value).toLowerCase()).join(" or ")}`] : [],
    ),
    ...(rule.archived === undefined ? [] : [rule.archived ? "Archived" : "Not archived"]),
  ].join(", and ") || "Any session";

/**
 * Edits the columns, rules and scope of a Sessions board.
 * @extends {View<{board: Board, saver: BoardSaver, close: () => void}>}
 */
class SpecEditor extends View {
  /** @type {SessionsColumn[]} */
  columns = [];
  /** @type {SessionsScope} */
  scope = {};

  connectedCallback() {
    super.connectedCallback();
    Object.assign(
      this,
      structuredClone({ columns: this.props.board.sessions?.columns, scope: this.props.board.sessions?.scope ?? {} }),
    );
  }

  /** Sends the columns or the scope only if they were edited, so that somebody else's change to the other is kept. */
  save = async () => {
    const { id, sessions } = this.props.board;
    const changed = (/** @type {object} */ now, /** @type {object} */ before = {}) =>
      JSON.stringify(now) === JSON.stringify(before) ? undefined : now;
    const patch = { columns: changed(this.columns, sessions?.columns), scope: changed(this.scope, sessions?.scope) };
    await this.props.saver.save("workboard.sessionsBoard.update", { boardId: id, patch }, (seen, latest) => {
      const { columns = [], scope = {} } = latest.sessions ?? {};
      return [
        patch.columns &&
          changed(columns, seen.sessions?.columns) &&
          `They edited the columns or their rules, which are now ${columns.map(({ label }) => `“${label}”`).join(", ")}.`,
        patch.scope && changed(scope, seen.sessions?.scope) && "They changed which sessions it shows.",
      ].filter((clash) => clash !== undefined);
    });
    this.props.close();
  };

  /** @param {(value: string) => unknown} change */
  on(change) {
    return (/** @type {Event} */ event) => this.set(() => change(inputValue(event)));
  }

  /** @param {SessionsColumn} column
   * @param {Rule[]} rules */
  setRules(column, rules) {
    this.set(() => (column.match = rules.length ? rules : undefined));
  }

  render() {
    const { scope } = this;
    const add = () =>
      this.set(() => this.columns.push({ id: `column-${Date.now().toString(36)}`, label: "", description: "" }));
    const body = html`<p class="muted">
        A session goes to the first column with a rule that it matches, unless it is pinned.
      </p>
      ${repeat(
        this.columns,
        ({ id }) => id,
        (column) => this.column(column),
      )}
      <div>
        <button type="button" ?disabled=${this.columns.length >= 12} @click=${add}>${icon("plus")}Add column</button>
      </div>
      <h3>Which sessions</h3>
      <div class="row">
        ${field(
          "Only these agents",
          html`<input
            placeholder="All"
            .value=${scope.agentIds?.join(", ") ?? ""}
            @change=${this.on(
              (text) =>
                (scope.agentIds = text
                  .split(",")
                  .map((id) => id.trim())
                  .filter(Boolean)),
            )}
          />`,
        )}
        ${field("Active in the last hours", html`<input type="number" min="0" step="any" placeholder="72" .value=${String(scope.maxAgeHours ?? "")} @change=${this.on((text) => (scope.maxAgeHours = text ? Number(text) : undefined))} />`)}
      </div>
      <div class="chips">
        ${INCLUDES.map(([name, label]) => html`<label class="check"><input type="checkbox" .checked=${Boolean(scope[name])} @change=${this.on(() => (scope[name] = !scope[name]))} />${label}</label>`)}
      </div>`;
    return form({ body, confirm: "Save", submit: this.save, cancel: this.props.close });
  }

  /** @param {SessionsColumn} column */
  column(column) {
    const shift = (/** @type {-1 | 1} */ step) => {
      const before = anchorForStep(this.columns, column, step);
      if (before !== null) this.set(() => (this.columns = placedBefore(this.columns, column, before)));
    };
    const rules = rulesOf(column);
    return html`<fieldset class="spec" aria-label=${column.label || "New column"}>
      <div class="line">
        <span class="mark" data-tone=${column.color ?? nothing}></span>
        <input
          class="grow"
          aria-label="Name"
          placeholder="Name"
          required
          maxlength="60"
          .value=${column.label}
          @change=${this.on((text) => (column.label = text))}
        />
        <select aria-label="Colour" @change=${this.on((color) => (column.color = color || undefined))}>
          ${options([["", "No colour"], ...labelledChoices(COLORS)], column.color)}
        </select>
        <label class="check"
          ><input
            type="radio"
            name="fallback"
            required
            .checked=${Boolean(column.fallback)}
            @change=${this.on(() => this.columns.forEach((other) => (other.fallback = other === column || undefined)))}
          />Takes the rest</label
        >
        ${iconButton("up", "Move up", () => shift(-1))}${iconButton("down", "Move down", () => shift(1))}
        ${iconButton("close", "Remove column", () => this.set(() => (this.columns = this.columns.filter((other) => other !== column))))}
      </div>
      <input
        aria-label="Description"
        placeholder="What belongs here"
        required
        maxlength="400"
        .value=${column.description}
        @change=${this.on((text) => (column.description = text))}
      />
      ${repeat(
        rules,
        (rule) => rule,
        (rule) =>
          html`<details .open=${guard([], () => !Object.keys(rule).length)}>
            <summary>${ruleInWords(rule)}</summary>
            ${this.rule(rule)}<button
              type="button"
              class="quiet"
              @click=${() =>
                this.setRules(
                  column,
                  rules.filter((other) => other !== rule),
                )}
            >
              Remove rule
            </button>
          </details>`,
      )}
      <div>
        <button type="button" class="quiet" @click=${() => this.setRules(column, [...rules, {}])}>
          ${icon("plus")}Add rule
        </button>
      </div>
    </fieldset>`;
  }

  /** @param {Rule} rule */
  rule(rule) {
    const flip = (/** @type {(typeof FACTS)[number][0]} */ fact, /** @type {string} */ value) =>
      this.set(() => {
        const values = rule[fact]?.includes(value)
          ? rule[fact].filter((other) => other !== value)
          : [...(rule[fact] ?? []), value];
        rule[fact] = values.length ? values : undefined;
      });
    return html`<dl class="facts">
      ${FACTS.map(
        ([fact, label, values]) =>
          html`<dt>${label}</dt>
            <dd>
              <span class="chips" role="group" aria-label=${label}
                >${values.map((value) => html`<button type="button" class="filter" aria-pressed=${Boolean(rule[fact]?.includes(value))} @click=${() => flip(fact, value)}>${inWords(value)}</button>`)}</span
              >
            </dd>`,
      )}
      <dt>Archived</dt>
      <dd>
        <select
          aria-label="Archived"
          @change=${this.on((text) => (rule.archived = text ? text === "true" : undefined))}
        >
          ${options(
            [
              ["", "Either"],
              ["true", "Yes"],
              ["false", "No"],
            ],
            String(rule.archived ?? ""),
          )}
        </select>
      </dd>
    </dl>`;
  }
}

const specEditor = define("wb-spec-editor", SpecEditor);

/** @param {Board} board */
export const editSpec = (board) =>
  openDialog("Columns and rules", (close) => specEditor({ board, saver: new BoardSaver(board), close }));
