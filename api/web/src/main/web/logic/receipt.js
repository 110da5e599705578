import { counted, dateTime, nameOfActor } from "./words.js";

/** @param {string[]} names */
const listed = (names) => new Intl.ListFormat("en").format([...new Set(names)].map(nameOfActor));

/** Tells in sentences what a receipt's statement says. @param {string} payload the statement, in base64 */
export function receiptInWords(payload) {
  const bytes = Uint8Array.from(atob(payload), (letter) => letter.charCodeAt(0));
  /** @type {Statement} */
  const { subject, predicate } = JSON.parse(new TextDecoder().decode(bytes));
  const { author, checks, approvals, override, pullRequest, tree, checkedTree, landedAt } = predicate;
  const passed = [...new Set(checks.filter(({ exitCode }) => !exitCode).map(({ name }) => name))];
  const otherTree = pullRequest
    ? "The checks did not run on the very files that landed."
    : "The checks last ran together with later changes.";
  return [
    `It landed in ${subject[0].name} as ${subject[0].digest.gitCommit.slice(0, 12)}, on ${dateTime(landedAt)}.`,
    `It was made by ${nameOfActor(author.agentId)}${author.model ? `, with the model ${author.model}` : ""}.`,
    passed.length ? `${counted(passed.length, "check")} passed: ${passed.join(", ")}.` : "No check passed.",
    passed.length &&
      checkedTree &&
      (checkedTree === tree ? "The checks ran on the very files that landed." : otherTree),
    approvals.length
      ? `It was approved by ${listed(approvals.map(({ by }) => by))}.`
      : "It had no approval in Workboard.",
    override && `${nameOfActor(override.by)} overrode the gate.`,
    pullRequest &&
      `It came through the pull request #${pullRequest.number}${pullRequest.mergedBy ? `, which ${pullRequest.mergedBy} merged` : ""}.`,
  ].filter(Boolean);
}
