import { isArchived } from "./cards.js";
import { changedFields, draftOf } from "./draft.js";

// A card's `updatedAt` rises with every heartbeat, so it cannot tell whether somebody has changed what the user saw.

/** Says whether a card has changed columns or been claimed. @param {Card} seen @param {Card} latest */
export function hasMovedOn(seen, latest) {
  const claimedAt = latest.metadata?.claim?.claimedAt;
  return seen.status !== latest.status || (claimedAt !== undefined && claimedAt !== seen.metadata?.claim?.claimedAt);
}

/** Says whether a card was moved, claimed, edited, archived or commented on. @param {Card} seen @param {Card} latest */
export const hasChanged = (seen, latest) =>
  hasMovedOn(seen, latest) ||
  changedFields(draftOf(seen), draftOf(latest)).length > 0 ||
  isArchived(seen) !== isArchived(latest) ||
  seen.metadata?.comments?.at(-1)?.id !== latest.metadata?.comments?.at(-1)?.id;

/**
 * Says whether moving a card back would make it what it was. It would not bring back a claim, a run, a change at the gate or the time of
 * finishing, and Scheduled lets a card go only to the columns before it.
 *
 * @param {Card} was @param {Card} is
 */
export const canMoveBack = (was, is) =>
  was.status === is.status ||
  !(
    was.metadata?.claim ||
    was.status === "running" ||
    was.status === "done" ||
    (was.status === "review" && Boolean(was.change)) ||
    is.change?.round !== was.change?.round ||
    (is.status === "scheduled" && !["triage", "backlog", "todo"].includes(was.status))
  );
