const DAY = 86_400_000;

/** Formats dollars with cents, and with more digits where that would show a cost as nothing. @param {number} amount */
export const dollars = (amount) =>
  `$${amount.toLocaleString("en-US", amount > 0 && amount < 0.1 ? { maximumSignificantDigits: 2, minimumSignificantDigits: 2 } : { minimumFractionDigits: 2, maximumFractionDigits: 2 }).replace(/(\.\d\d+?)0+$/, "$1")}`;

/** Says what usage has cost, and marks a cost of which any part is estimated. @param {Usage} usage */
export const costInWords = ({ costUsd = 0, estimatedUsd }) =>
  estimatedUsd ? `${dollars(costUsd + estimatedUsd)} estimated` : dollars(costUsd);

/** @param {Usage} usage */
export const tokensInWords = ({ inputTokens, outputTokens }) =>
  `${inputTokens.toLocaleString()} tokens in, ${outputTokens.toLocaleString()} out`;

/** @param {number} time */
export const startOfUtcDay = (time) => time - (time % DAY);

/** @typedef {TranscriptEntry & {result?: TranscriptEntry}} Step */

/**
 * Puts each tool's result with its call. Calls that run side by side are answered in the order in which they were made.
 *
 * @param {TranscriptEntry[]} transcript
 */
export function stepsOf(transcript) {
  /** @type {Step[]} */
  const steps = [];
  /** @type {Step[]} */
  const open = [];
  for (const entry of transcript) {
    // The entries of an older transcript have no ids, and so go by their order.
    const index =
      entry.kind === "result" || entry.kind === "error" ? open.findIndex(({ callId }) => callId === entry.callId) : -1;
    const [call] = index < 0 ? [] : open.splice(index, 1);
    if (call) call.result = entry;
    else steps.push({ ...entry });
    if (entry.kind === "tool") open.push(steps[steps.length - 1]);
  }
  return steps;
}
