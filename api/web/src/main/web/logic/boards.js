import { labelsIn } from "./draft.js";

/**
 * Yields the ids that a new board of this name could have, from the best on.
 *
 * @param {string} name @param {string[]} taken
 */
export function* freeIds(name, taken) {
  const slug =
    name
      .normalize("NFKD")
      .toLowerCase()
      .replace(/\p{M}/gu, "")
      .replace(/[^a-z0-9]+/g, "-")
      .slice(0, 60)
      .replace(/^-|-$/g, "") || "board";
  for (let number = 1; ; number++) {
    const id = number === 1 ? slug : `${slug}-${number}`;
    if (!taken.includes(id)) yield id;
  }
}

/** Turns a board into the values of its form, in which a ticked box is "on". @param {Board} board */
export const boardValues = ({ id, name, description, icon, color, automationJobId, orchestration }) => ({
  name: name ?? id,
  description: description ?? "",
  icon: icon ?? "",
  color: color ?? "",
  automationJobId: automationJobId ?? "",
  autoPromote: orchestration?.autoPromote ? "on" : "",
  autoDispatch: orchestration?.autoDispatch ? "on" : "",
  maxRunning: String(orchestration?.maxRunning || ""),
  maxRunningPerOwner: String(orchestration?.maxRunningPerOwner ?? 1),
});

/** Maps each field that can be emptied to its name in `clear`. @type {Record<string, string>} */
const CLEARABLE = { description: "description", icon: "icon", color: "color", automationJobId: "automation_job" };

/**
 * Builds the parameters of `boards.upsert` from the fields that the user changed. The rest are not sent, which keeps
 * other people's changes, and keeps `autoDispatch` from being lent this operator's authority by an unrelated edit.
 *
 * @param {Record<string, string>} changed
 */
export function boardPatch(changed) {
  /** @type {Record<string, unknown>} */
  const settings = {};
  /** @type {Record<string, unknown>} */
  const orchestration = {};
  const clear = [];
  for (const [name, text] of Object.entries(changed)) {
    if (name === "autoPromote" || name === "autoDispatch") orchestration[name] = Boolean(text);
    else if (name.startsWith("maxRunning")) orchestration[name] = Number(text);
    else if (text.trim()) settings[name] = text;
    else if (name in CLEARABLE) clear.push(CLEARABLE[name]);
  }
  return { ...settings, clear, orchestration: Object.keys(orchestration).length ? orchestration : undefined };
}

/** Turns a board's policy into the values of its form. @param {Board} board @returns {Record<string, string>} */
export const policyValues = ({ policy }) => ({
  repository: policy?.repository ?? "",
  review: policy?.review ?? "none",
  reviewer: policy?.reviewer ?? "",
  proof: policy?.proof ?? "optional",
  escalate: policy?.escalate?.join(", ") ?? "",
  approvals: String(policy?.approvals ?? ""),
  maxRounds: String(policy?.maxRounds ?? ""),
  attempts: String(policy?.retry?.attempts ?? ""),
  backoffSeconds: String(policy?.retry?.backoffSeconds ?? ""),
  cardUsd: String(policy?.budget?.cardUsd ?? ""),
  dayUsd: String(policy?.budget?.dayUsd ?? ""),
  dayRuns: String(policy?.budget?.dayRuns ?? ""),
});

/** Builds a policy of only the fields that the user changed. @param {Record<string, string>} before @param {Record<string, string>} typed */
export function policyPatch(before, typed) {
  const changes = (/** @type {string[]} */ names, /** @type {(text: string) => unknown} */ read = Number) =>
    Object.fromEntries(
      names
        .filter((name) => typed[name] !== before[name])
        .map((name) => [name, typed[name] ? read(typed[name]) : null]),
    );
  return {
    ...changes(["repository", "review", "reviewer", "proof"], String),
    ...changes(["maxRounds", "approvals"]),
    ...changes(["escalate"], labelsIn),
    retry: typed.attempts ? changes(["attempts", "backoffSeconds"]) : before.attempts ? null : undefined,
    budget: changes(["cardUsd", "dayUsd", "dayRuns"]),
  };
}

/**
 * Says what is wrong with the values of a policy's form, since a field that would have no effect must not be dropped unseen.
 * @param {Record<string, string>} typed @param {string[]} agents those that exist
 */
export function policyProblem(typed, agents) {
  const unknown = labelsIn(typed.escalate).find((agent) => !agents.includes(agent));
  if (unknown)
    return `There is no agent ${unknown}. ${agents.length ? `The agents are ${agents.join(", ")}.` : "The settings name none."}`;
  if (typed.backoffSeconds && !typed.attempts)
    return "A first wait needs a number of runs. Fill that in, or empty the wait.";
  if (typed.proof === "required" && !typed.repository) return "Proof needs a repository, whose tests give it.";
  return typed.reviewer && typed.review === "none" && !typed.repository
    ? "A reviewing agent needs an approval to give."
    : "";
}

/** Names the gates that a change to a policy removes. @param {Record<string, string>} before @param {Record<string, string> | undefined} typed is absent if the whole policy goes */
export const gatesRemoved = (before, typed) =>
  [
    before.repository && !typed?.repository && `Cards will no longer be checked, or land in ${before.repository}.`,
    before.review !== "none" && (typed?.review ?? "none") === "none" && "Changes will need no approval.",
    before.review === "human" && typed?.review === "any" && "An agent's approval will be enough.",
    Number(before.approvals) > Number(typed?.approvals ?? 0) && "Changes will need the approval of fewer people.",
    before.proof === "required" && typed?.proof !== "required" && "Changes will need no test that proves them.",
  ].filter(Boolean);
