import { isArchived } from "./cards.js";
import { changedFields, draftOf } from "./draft.js";
import { inWords, nameOfActor } from "./words.js";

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

/** Says what a move has done, which may not be what was asked for. @param {Card} was @param {Status} asked @param {Card} is */
export function moveInWords(was, asked, is) {
  const claim = was.status === "running" && is.status !== "running" ? is.metadata?.claim : undefined;
  return [
    is.status === asked
      ? `Moved “${is.title}” ${asked === was.status ? "in" : "to"} ${inWords(asked)}.`
      : `“${is.title}” is in ${inWords(is.status)}, not ${inWords(asked)}, because of its parents or its date.`,
    claim && `${nameOfActor(claim.ownerId)} still holds its claim, and may go on working.`,
  ]
    .filter(Boolean)
    .join(" ");
}
