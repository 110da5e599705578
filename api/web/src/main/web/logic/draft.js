import { localTime } from "./words.js";

/**
 * Turns a card into the values of its form, in which every field is text.
 * @param {Partial<Card>} card
 */
export function draftOf(card) {
  const automation = card.metadata?.automation;
  return {
    title: card.title ?? "",
    notes: card.notes ?? "",
    status: String(card.status ?? "todo"),
    priority: String(card.priority ?? "normal"),
    labels: (card.labels ?? []).join(", "),
    agentId: card.agentId ?? "",
    boardId: automation?.boardId ?? "default",
    scheduledAt: localTime(automation?.scheduledAt),
    sessionKey: card.sessionKey ?? card.execution?.sessionKey ?? "",
    taskId: card.taskId ?? "",
    sourceUrl: card.sourceUrl ?? "",
    workspaceKind: automation?.workspace?.kind ?? "",
    workspacePath: automation?.workspace?.sourcePath ?? automation?.workspace?.path ?? "",
    maxRetries: String(automation?.maxRetries ?? ""),
    maxRuntimeSeconds: String(automation?.maxRuntimeSeconds ?? ""),
  };
}

/** @param {string} text labels with commas between them */
export const labelsIn = (text) =>
  text
    .split(",")
    .map((label) => label.trim())
    .filter(Boolean);

/** @typedef {ReturnType<typeof draftOf>} Draft */

/** @param {Draft} one
 * @param {Draft} other */
export const changedFields = (one, other) =>
  /** @type {(keyof Draft)[]} */ (Object.keys(one)).filter((name) => one[name] !== other[name]);

/**
 * Builds a patch of only the fields that the user changed, so that saving keeps other people's changes to the rest.
 * @param {Draft} before
 * @param {Draft} typed
 */
export function patchOf(before, typed) {
  /** @type {Record<string, unknown>} */
  const patch = {};
  for (const name of changedFields(before, typed)) {
    const text = typed[name];
    if (name === "workspaceKind" || name === "workspacePath")
      patch.workspace = typed.workspaceKind
        ? { kind: typed.workspaceKind, path: typed.workspacePath || undefined }
        : null;
    else if (name === "labels") patch.labels = labelsIn(text);
    else if (name === "scheduledAt") patch[name] = text ? new Date(text).getTime() : null;
    else if (name === "maxRetries" || name === "maxRuntimeSeconds") patch[name] = text ? Number(text) : null;
    else patch[name] = text || null;
  }
  // The execution and the run belong to the session that was linked before.
  if ("sessionKey" in patch) Object.assign(patch, { execution: null, runId: null });
  return patch;
}

/** @type {Record<string, Pick<Card, "title" | "notes" | "labels" | "priority"> & {name: string}>} */
export const TEMPLATES = {
  bugfix: {
    name: "Bug fix",
    title: "Fix: ",
    priority: "high",
    labels: ["bug"],
    notes: "**What happens**\n\n\n**What should happen**\n\n\n**Done when**\n- [ ] A test fails without the fix",
  },
  docs: {
    name: "Docs",
    title: "Docs: ",
    priority: "normal",
    labels: ["docs"],
    notes: "**Who reads it, and what for**\n\n\n**Done when**\n- [ ] Every command in it has been run",
  },
  release: {
    name: "Release",
    title: "Release: ",
    priority: "urgent",
    labels: ["release"],
    notes:
      "- [ ] The tests pass\n- [ ] The changes are written up\n- [ ] It is tagged and published\n- [ ] It installs on a clean machine",
  },
  pr_review: {
    name: "Review",
    title: "Review: ",
    priority: "normal",
    labels: ["review"],
    notes: "**Pull request**\n\n\n**Look at**\n- [ ] Behaviour\n- [ ] Tests\n- [ ] Risks",
  },
  plugin: {
    name: "Plugin",
    title: "Plugin: ",
    priority: "normal",
    labels: ["plugin"],
    notes: "**What it adds**\n\n\n**Done when**\n- [ ] It installs, works and uninstalls",
  },
};
