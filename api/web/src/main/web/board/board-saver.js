import { call } from "../core/connection.js";
import { isRefusal } from "../core/errors.js";
import { write } from "../core/writes.js";

const MOST_TRIES = 5;

/** Saves one form's edits of a board. Other people's changes are kept, and one to the same field is shown first. */
export class BoardSaver {
  /** @param {Board} board as the form shows it */
  constructor(board) {
    this.seen = board;
  }

  /**
   * @param {string} method @param {object} params
   * @param {(seen: Board, latest: Board) => string[]} clashes describes what the write would replace
   */
  async save(method, params, clashes) {
    for (let tries = 1; ; tries++) {
      try {
        return await write(method, { ...params, expectedUpdatedAt: this.seen.settingsUpdatedAt ?? 0 });
      } catch (error) {
        if (!isRefusal(error, "board_changed") || tries === MOST_TRIES) throw error;
      }
      const latest = (await call("workboard.boards.list")).boards.find(({ id }) => id === this.seen.id);
      if (!latest) throw new Error("Someone else has deleted this board.");
      const theirs = clashes(this.seen, latest);
      this.seen = latest;
      if (theirs.length)
        throw new Error(
          `Someone else changed this board while you were editing. ${theirs.join(" ")} Save again to replace that with yours.`,
        );
    }
  }
}
