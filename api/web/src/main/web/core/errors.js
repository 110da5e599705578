import { refusalInWords } from "../logic/refusals.js";
import { withoutParameterPath } from "../logic/words.js";

/** A call rejects with this error when the server refuses it. */
export class Refusal extends Error {
  /**
   * @param {{code: string, message: string, retryable?: boolean, details?: {card?: Card, reason?: string, parameter?: string}}} error
   */
  constructor({ code, message, retryable, details }) {
    super(refusalInWords(details?.reason, withoutParameterPath(message, details?.parameter)));
    this.retryable = retryable ?? false;
    /** This names the rule that refused, such as `board_changed`. */
    this.reason = details?.reason;
    /** If the call was refused because the card had changed, this is the card as it is now. */
    this.conflict = code === "workboard_conflict" ? details?.card : undefined;
  }
}

/** A call rejects with this error when it was sent and no answer came, so that it may have been carried out. */
export class Unanswered extends Error {
  constructor() {
    super("The connection was lost before the server answered. It is safe to try again: nothing is done twice.");
  }
}

/** @param {unknown} error @param {string} reason */
export const isRefusal = (error, reason) => error instanceof Refusal && error.reason === reason;
