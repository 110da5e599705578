import { inWords } from "./words.js";

/** @type {Record<string, string>} */
const FLAGS = {
  secret: "Files that look like secrets",
  new_submodule: "Submodules from a new address",
  outside_link: "Links that lead out of the repository",
  nested_repository: "Folders that are Git repositories of their own",
  submodule_edit: "Edits inside submodules, which cannot land",
  compiled_program: "Compiled programs",
  leftover: "Files that look like leftovers",
  generated: "Files that the setup or the checks rewrite",
  unchanged: "The same change was sent back by",
  already_landed: "All of it is already on the branch",
  guarded: "Guarded files, which decide how work is checked or how agents behave",
  test_deleted: "Files whose tests were deleted",
  test_changed: "Test files that pass only as the change has them",
  test_missing: "Tests that ran on the branch, and are now missing or skipped",
};

/** Groups a change's flags by their kind. @param {CardChange} change */
export const flagsByKind = ({ flags = [] }) =>
  [...new Set(flags.map(({ kind }) => kind))].map((kind) => ({
    title: FLAGS[kind] ?? inWords(kind),
    subjects: flags.filter((flag) => flag.kind === kind).map(({ subject }) => subject),
  }));

/** Says whether the change's commit lacks files until a person agrees to them. @param {CardChange} change */
export const withholdsFiles = ({ state, flags = [], approvals, checks }) =>
  state === "in_review" &&
  checks.length === 0 &&
  approvals.every(({ standing }) => standing === "agent") &&
  flags.some(({ kind }) => kind === "secret" || kind === "new_submodule");

/**
 * Returns the label and the tone of a check's result. A run with other test files than the change's own is no failure of the change.
 * @param {CheckResult} check
 * @returns {[string, "done" | "warn" | "danger"]}
 */
export function outcomeOf({ name, exitCode, flaky }) {
  if (name.endsWith(" (new tests, without the change)"))
    return exitCode ? ["Fails, as it should", "done"] : ["Passed", "warn"];
  if (exitCode) return [`Failed with status ${exitCode}`, name.endsWith(" (the branch's tests)") ? "warn" : "danger"];
  return flaky ? ["Flaky", "warn"] : ["Passed", "done"];
}

/** Says whether running a change's checks again could tell anything new. @param {Card} card */
export function isWorthRechecking({ change, status }) {
  if (!change?.commit || withholdsFiles(change)) return false;
  return change.state === "returned"
    ? change.returns?.at(-1)?.cause === "check_failed" && status !== "running" && status !== "done"
    : change.state === "in_review" || Boolean(change.obstacle);
}

/** @type {Record<string, string>} */
const CAUSES = {
  check_failed: "A check failed",
  changes_requested: "Changes were requested",
  conflict: "It conflicts with other work",
  unusable: "It could not be committed",
  screened: "It holds files that should not land",
  lost: "Its work was lost",
  unproven: "It lacks a test that proves it",
  not_needed: "Nothing needs changing",
  withdrawn: "It was taken back",
};

/** @param {string} cause why a round was returned */
export const causeInWords = (cause) => CAUSES[cause] ?? inWords(cause);

/** Says what comes next for a card whose change was returned. @param {Card} card */
export function afterReturn({ id, status, question, metadata }) {
  if (metadata?.archivedAt) return "The card is archived.";
  if (status === "running") return "An agent is working on the next round.";
  if (status === "ready" || status === "scheduled") return "It waits for an agent to do the next round.";
  if (status === "done") return "The card is done without it.";
  if (question) return "Its agent has asked a question, and goes on with the answer.";
  return `Nothing happens until you move the card to Ready for another try, or take it over with: workboard checkout ${id.slice(0, 8)}`;
}
