/** @type {Status[]} */
export const STATUSES = ["triage", "backlog", "todo", "scheduled", "ready", "running", "review", "blocked", "done"];
/** @type {Priority[]} */
export const PRIORITIES = ["urgent", "high", "normal", "low"];

/** This value of the agent filter means "unassigned". It cannot clash with an agent's id, which is never blank. */
export const NOBODY = " ";

/** @param {Card} card */
export const boardOf = (card) => card.metadata?.automation?.boardId ?? "default";

/** @param {Card} card */
export const isArchived = (card) => Boolean(card.metadata?.archivedAt);

/** @param {Card} card */
export const sessionOf = (card) => card.sessionKey ?? card.execution?.sessionKey;

/** @param {Card} card
 * @param {"parent" | "child"} type */
export const relatives = (card, type) =>
  (card.metadata?.links ?? []).flatMap((link) => (link.type === type && link.targetCardId ? [link.targetCardId] : []));

/** Returns the ids of the parents that unfinished cards have outside this list. @param {Card[]} cards */
export function parentsElsewhere(cards) {
  const parents = new Set(cards.flatMap((card) => (card.status === "done" ? [] : relatives(card, "parent"))));
  for (const { id } of cards) parents.delete(id);
  return [...parents].sort();
}

/** @param {Card} card */
export const isWorkedOn = (card) =>
  card.status !== "done" &&
  (card.status === "running" || Boolean(card.metadata?.claim) || card.execution?.status === "running");

/**
 * Says why the Start button is disabled, or returns "" if it is not. The server may still refuse for other reasons.
 * @param {Card} card
 * @param {string} [sessionState]
 */
export function whyNoStart(card, sessionState) {
  if (isWorkedOn(card) || sessionState === "running") return "A run is active.";
  if (sessionState === "unknown" || sessionState === "ambiguous" || sessionState === "unavailable")
    return "Its linked session is unresolved. Edit the card to choose a session, or to clear the link.";
  // An imported issue has its key as its task, and nothing has ever run for that.
  if (card.taskId && (card.runId || card.sessionKey || card.execution) && !card.metadata?.attempts?.at(-1)?.endedAt)
    return "Its task is unresolved. Edit the card and clear the task to start anyway.";
  if (isArchived(card)) return "It is archived.";
  if (card.parts) return "Its work lies in its parts.";
  return ["backlog", "todo", "ready"].includes(card.status) ? "" : "Only a card in Backlog, Todo or Ready can start.";
}

/** @param {string} text */
const withoutCaseOrAccents = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** Says whether a search word could be the start of an id. Shorter pieces would match cards by chance. @param {string} word */
export const isIdPrefix = (word) => /^[0-9a-f]{8}[0-9a-f-]*$/i.test(word);

/** @type {WeakMap<Card, string>} */
const texts = new WeakMap();

/** @param {Card} card */
function textOf(card) {
  const text =
    texts.get(card) ??
    withoutCaseOrAccents(
      [
        card.title,
        card.notes,
        card.agentId,
        ...card.labels,
        ...(card.metadata?.comments ?? []).map(({ body }) => body),
      ].join("\n"),
    );
  texts.set(card, text);
  return text;
}

/**
 * Filters a board of the past, which comes whole. For the present, the server does.
 * @param {Card[]} cards
 * @param {Route} filters
 */
export function filtered(cards, { q, agent, priority, label, whole, attention, archived }) {
  const words = withoutCaseOrAccents(q ?? "")
    .split(/\s+/)
    .filter(Boolean);
  return cards.filter(
    (card) =>
      (archived || !isArchived(card)) &&
      (!agent || (card.agentId ?? NOBODY) === agent) &&
      (!priority || card.priority === priority) &&
      (!whole || card.partOf === whole || card.id === whole) &&
      (!label || card.labels.includes(label)) &&
      (!attention || card.status === "blocked" || card.metadata?.stale) &&
      words.every((word) => textOf(card).includes(word) || (isIdPrefix(word) && card.id.startsWith(word))),
  );
}

/** @param {(string | undefined)[]} values */
export const distinct = (values) => [...new Set(values)].filter((value) => value !== undefined).sort();

/**
 * Returns the name to show for a board. If another board has the same name, the kind is added.
 * @param {Board} board
 * @param {Board[]} all
 */
export function boardName(board, all) {
  const plain = (/** @type {Board} */ { id, name }) => name ?? (id === "default" ? "Default" : id);
  return all.some((other) => other.id !== board.id && plain(other) === plain(board))
    ? `${plain(board)} (${board.kind ?? "cards"})`
    : plain(board);
}
