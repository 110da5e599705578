import { Refusal } from "../core/errors.js";
import { write } from "../core/writes.js";
import { hasChanged } from "../logic/changes.js";
import { inWords } from "../logic/words.js";

const MOST_TRIES = 5;

/**
 * Writes to a card unless somebody has changed it since the user saw it. The server refuses after any write, even a
 * heartbeat, so this looks at what changed and tries again if that does not matter.
 *
 * @param {Card} seen @param {string} method @param {object} [params]
 * @param {(seen: Card, latest: Card) => boolean} [matters]
 * @returns {Promise<Card>}
 */
export async function changeCard(seen, method, params = {}, matters = hasChanged) {
  for (let tries = 1, expectedUpdatedAt = seen.updatedAt; ; tries++) {
    try {
      return (await write(method, { ...params, id: seen.id, expectedUpdatedAt })).card;
    } catch (error) {
      if (!(error instanceof Refusal && error.conflict)) throw error;
      const latest = error.conflict;
      if (tries === MOST_TRIES || matters(seen, latest)) {
        error.message =
          latest.status === seen.status
            ? `“${latest.title}” has changed meanwhile, so nothing was done. Look at it, then try again.`
            : `“${latest.title}” has gone to ${inWords(latest.status)} meanwhile, so nothing was done.`;
        throw error;
      }
      expectedUpdatedAt = latest.updatedAt;
    }
  }
}
