import { html, nothing } from "lit";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { hrefWith } from "../core/router.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { write } from "../core/writes.js";
import { costInWords } from "../logic/usage.js";
import { openDialog } from "../parts/dialog.js";
import { iconButton } from "../parts/icons.js";
import { chip, notice, statusLabel, when } from "../parts/markup.js";
import { runAction } from "../parts/toasts.js";
import { cardPicker } from "./card-picker.js";
import { addButton, drawerSection } from "./part.js";
import { askForPlan, makePart, planVerdict } from "./plan.js";

const MOST_PARTS = 200;
const MOST_READS = 20;

/** @typedef {{row: CardRow, below: Branch[]}} Branch */

/**
 * Reads a card's parts and theirs, for as long as `budget` has reads left.
 * @param {string} id
 * @param {{reads: number}} budget
 * @returns {Promise<Branch[]>}
 */
async function readBranches(id, budget) {
  if (budget.reads-- <= 0) return [];
  const { cards } = await call("workboard.cards.search", { partOf: id, limit: MOST_PARTS });
  return Promise.all(cards.map(async (row) => ({ row, below: row.parts ? await readBranches(row.id, budget) : [] })));
}

/** @param {{parts?: {total: number, done: number}}} card */
export const partsChip = ({ parts }) =>
  parts
    ? chip(
        html`<meter aria-hidden="true" max=${parts.total} value=${parts.done}></meter>${parts.done} of ${parts.total}
          parts`,
      )
    : nothing;

/** @param {Branch[]} branches
 * @returns {Markup} */
const tree = (branches) =>
  html`<ul class="tree">
    ${branches.map(
      ({ row, below }) =>
        html`<li>
          <div class="line">
            <a class="grow" dir="auto" href=${hrefWith({ card: row.id })}>${row.title}</a
            >${partsChip(row)}${statusLabel(row.status)}
          </div>
          ${when(below.length, () => tree(below))}
        </li>`,
    )}
  </ul>`;

/**
 * Shows the whole that a card belongs to, and its own parts as a tree with their progress and cost.
 * @extends {View<{card: Card}>}
 */
class Parts extends View {
  branches = new Loader(
    this,
    () => (this.props.card.parts && !store.route.at ? this.props.card.id : undefined),
    (id) => readBranches(id, { reads: MOST_READS }),
    { minIntervalMs: 1000 },
  );
  plan = new Loader(
    this,
    () => (this.branches.value?.some(({ row }) => row.status === "backlog") ? this.props.card.id : undefined),
    (id) => call("workboard.plans.get", { id }),
    { minIntervalMs: 1000 },
  );
  whole = new Loader(
    this,
    () => this.props.card.partOf,
    (id) => call("workboard.cards.get", { id }),
    { minIntervalMs: 1000 },
  );

  render() {
    const { id, parts, partOf, partsUsage } = this.props.card;
    const branches = this.branches.value;
    const plan = this.plan.value;
    const join = (/** @type {string} */ part, /** @type {string | null} */ whole) =>
      write("workboard.cards.update", { id: part, patch: { partOf: whole } });
    const mayPlan =
      !parts &&
      !this.props.card.plan &&
      !this.props.card.change &&
      ["triage", "backlog", "todo", "ready"].includes(this.props.card.status);
    return drawerSection(
      "Parts",
      html`${when(partOf, () => html`<div class="line"><span class="muted">Part of</span><a class="grow" dir="auto" href=${hrefWith({ card: partOf })}>${this.whole.value?.card.title}</a>${when(store.writable, () => iconButton("close", "Take it out of its whole", () => runAction(() => join(id, null))))}</div>`)}
      ${when(
        parts,
        () =>
          html`<div class="line">
            ${partsChip({ parts })}<span class="grow muted"
              >${partsUsage ? `${costInWords(partsUsage)} so far` : nothing}</span
            >
            <a href=${hrefWith({ whole: id, card: "" })}>Show on the board</a>
          </div>`,
      )}
      ${notice(this.branches.error)}${branches ? tree(branches) : nothing}
      ${store.writable && plan?.awaitsApproval ? planVerdict(id, plan.version) : nothing}
      ${when(store.writable && mayPlan, () => html`<div class="chips"><button @click=${() => askForPlan(this.props.card)}>Ask for a plan</button></div>`)}
      ${when(branches?.length === MOST_PARTS, () => html`<p class="muted">These are the first ${MOST_PARTS}.</p>`)}
      ${when(!parts && !partOf, () => html`<p class="muted">It has no parts, and is part of no card.</p>`)}`,
      [
        addButton("New part", () => makePart(this.props.card)),
        addButton("Part", () =>
          openDialog("Make a card a part of this one", (close) =>
            cardPicker({
              except: [id, ...(branches ?? []).map(({ row }) => row.id)],
              pick: (part) => join(part, id).then(close),
            }),
          ),
        ),
      ],
    );
  }
}

export const partsSection = define("wb-parts", Parts);
