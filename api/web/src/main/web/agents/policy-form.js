import { html } from "lit";
import { BoardSaver } from "../board/board-saver.js";
import { call } from "../core/connection.js";
import { define, View } from "../core/view.js";
import { gatesRemoved, policyPatch, policyProblem, policyValues } from "../logic/boards.js";
import { inWords } from "../logic/words.js";
import { openFormDialog } from "../parts/dialog.js";
import { field, initialOptions, inputValue } from "../parts/markup.js";

const REVIEWS = [
  ["none", "None is needed"],
  ["any", "A person or another agent"],
  ["human", "A person who may approve"],
];

const PROOFS = [
  ["optional", "None is needed"],
  ["required", "A test that fails without the change"],
];

/** Offers what exists, and beside it what the policy names already. @param {string[]} names @param {string} present */
const existing = (names, present) => [
  ["", "None"],
  ...names.map((name) => [name, name]),
  ...(present && !names.includes(present) ? [[present, `${present} (does not exist)`]] : []),
];

/** @param {RepositoryInfo | undefined} repository */
function checksInWords(repository) {
  if (!repository) return "With no repository, nothing is checked and nothing lands.";
  if (!repository.checks) return `Changes land on ${repository.branch}, once the checks of its runners have passed.`;
  return repository.checks.length
    ? `Changes land on ${repository.branch}, once these checks have passed: ${repository.checks.join(", ")}.`
    : `It has no checks, so any change lands on ${repository.branch}.`;
}

/** Lets a person choose a repository, and shows its checks. @extends {View<{repositories: RepositoryInfo[], first: string}>} */
class RepositoryChoice extends View {
  /** @type {string | undefined} */
  chosen;

  render() {
    const { repositories, first } = this.props;
    const choices = existing(
      repositories.map(({ name }) => name),
      first,
    );
    return html`${field(
        "Repository",
        html`<select
          name="repository"
          @change=${(/** @type {Event} */ event) => this.set(() => (this.chosen = inputValue(event)))}
        >
          ${initialOptions(choices, first)}
        </select>`,
      )}
      <p class="muted">${checksInWords(repositories.find(({ name }) => name === (this.chosen ?? first)))}</p>`;
  }
}

const repositoryChoice = define("wb-repository-choice", RepositoryChoice);

/** @param {unknown[]} losses */
const confirmLosses = (losses) =>
  openFormDialog("Remove a gate?", {
    confirm: "Remove it",
    danger: true,
    body: html`${losses.map((loss) => html`<p>${loss}</p>`)}`,
    submit: async () => {},
  });

/** @param {Board} board */
export async function editPolicy(board) {
  const before = policyValues(board);
  const [{ repositories }, fleet] = await Promise.all([
    call("workboard.repositories.list"),
    call("workboard.agents.list"),
  ]);
  const agents = fleet.agents.map(({ agentId }) => agentId).filter((id) => id !== "workboard-dispatcher");
  const saver = new BoardSaver(board);
  const number = (
    /** @type {string} */ label,
    /** @type {string} */ name,
    /** @type {string} */ hint,
    min = 0,
    step = "1",
  ) =>
    field(
      label,
      html`<input name=${name} type="number" min=${min} step=${step} placeholder=${hint} .value=${before[name]} />`,
    );
  return openFormDialog("Policy", {
    confirm: "Save",
    body: html`<label class="check"><input type="checkbox" name="policy" checked />This board has a policy</label>
      <p class="muted">
        Cards then become ready by themselves, unassigned ones run side by side, and a run that ends with the server
        starts again.
      </p>
      ${repositoryChoice({ repositories, first: before.repository })}
      <div class="row">
        ${field(
          "Approval",
          html`<select name="review">
            ${initialOptions(REVIEWS, before.review)}
          </select>`,
        )}${number("People who must approve", "approvals", "Not counted", 1)}
      </div>
      <div class="row">
        ${field(
          "Reviewing agent",
          html`<select name="reviewer">
            ${initialOptions(existing(agents, before.reviewer), before.reviewer)}
          </select>`,
        )}${number("Returns before a card is blocked", "maxRounds", "3")}
      </div>
      ${field(
        "Proof",
        html`<select name="proof">
          ${initialOptions(PROOFS, before.proof)}
        </select>`,
      )}
      ${field("Agents that try in turn, the cheapest first", html`<input name="escalate" placeholder=${agents.join(", ") || "None"} .value=${before.escalate} />`)}
      <div class="row">
        ${number("Runs before a card is blocked", "attempts", "No retries", 1)}${number("First wait, in seconds", "backoffSeconds", "30")}
      </div>
      <div class="row">
        ${number("Budget for a card, in dollars", "cardUsd", "No limit", 0, "any")}${number("Budget for a UTC day", "dayUsd", "No limit", 0, "any")}${number("Runs in a UTC day", "dayRuns", "No limit")}
      </div>`,
    submit: async (form) => {
      const problem = form.policy && policyProblem(form, [...agents, ...(board.policy?.escalate ?? [])]);
      if (problem) throw new Error(problem);
      const losses = gatesRemoved(before, form.policy ? form : undefined);
      if (losses.length && !(await confirmLosses(losses))) throw new Error("Nothing was saved.");
      await saver.save(
        "workboard.boards.upsert",
        { id: board.id, policy: form.policy ? policyPatch(before, form) : null },
        (seen, latest) => {
          const [was, theirs] = [policyValues(seen), policyValues(latest)];
          return Object.keys(before)
            .filter((name) => theirs[name] !== was[name] && (!form.policy || form[name] !== before[name]))
            .map((name) => `${inWords(name)} is now ${theirs[name] || "empty"}.`);
        },
      );
    },
  });
}
