import { nothing } from "lit";
import { chip } from "../parts/markup.js";

/** @type {Record<string, [string, string]>} */
const STATES = {
  checking: ["Checking", "running"],
  in_review: ["Awaits review", "warn"],
  landing: ["Landing", "running"],
  landed: ["Landed", "done"],
};

/** Draws the state of a card's change. @param {Card} card */
export function changeChip({ change, status }) {
  if (!change) return nothing;
  if (change.waitsFor === "turn") return chip("Waits for its turn");
  if (change.waitsFor === "red_branch") return chip("Branch is red", "danger");
  if (change.obstacle) return chip("Held up", "danger");
  if (change.override && status === "done") return chip("Overridden", "danger");
  if (change.revertedBy) return chip("Reverted", "danger");
  if (change.state === "returned") return chip(`Round ${change.round} returned`, "danger");
  if (change.state === "landing" && change.pullRequest)
    return chip(`Pull request #${change.pullRequest.number}`, "running");
  return change.state === "landed" && !change.landedCommit ? chip("Approved", "done") : chip(...STATES[change.state]);
}
