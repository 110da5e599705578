import { html } from "lit";
import { BoardSaver } from "../board/board-saver.js";
import { policyPatch, policyValues } from "../logic/boards.js";
import { inWords } from "../logic/words.js";
import { openFormDialog } from "../parts/dialog.js";
import { field, initialOptions } from "../parts/markup.js";

const REVIEWS = [
  ["none", "None is needed"],
  ["any", "A person or another agent"],
  ["human", "A person who may approve"],
];

const PROOFS = [
  ["optional", "None is needed"],
  ["required", "A test that fails without the change"],
];

/** @param {Board} board */
export function editPolicy(board) {
  const before = policyValues(board);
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
      <div class="row">
        ${field("Repository, by its name in the settings", html`<input name="repository" maxlength="80" placeholder="None" .value=${before.repository} />`)}
        ${field(
          "Approval",
          html`<select name="review">
            ${initialOptions(REVIEWS, before.review)}
          </select>`,
        )}
      </div>
      <div class="row">
        ${field("Reviewing agent", html`<input name="reviewer" maxlength="120" placeholder="None" .value=${before.reviewer} />`)}${number("Returns before a card is blocked", "maxRounds", "3")}
      </div>
      ${field(
        "Proof",
        html`<select name="proof">
          ${initialOptions(PROOFS, before.proof)}
        </select>`,
      )}
      <div class="row">
        ${number("Runs before a card is blocked", "attempts", "No retries", 1)}${number("First wait, in seconds", "backoffSeconds", "30")}
      </div>
      <div class="row">
        ${number("Budget for a card, in dollars", "cardUsd", "No limit", 0, "any")}${number("Budget for a UTC day", "dayUsd", "No limit", 0, "any")}${number("Runs in a UTC day", "dayRuns", "No limit")}
      </div>`,
    submit: (form) =>
      saver.save(
        "workboard.boards.upsert",
        { id: board.id, policy: form.policy ? policyPatch(before, form) : null },
        (seen, latest) => {
          const [was, theirs] = [policyValues(seen), policyValues(latest)];
          return Object.keys(before)
            .filter((name) => theirs[name] !== was[name] && (!form.policy || form[name] !== before[name]))
            .map((name) => `${inWords(name)} is now ${theirs[name] || "empty"}.`);
        },
      ),
  });
}
