/** @typedef {{last: LogEvent, events: LogEvent[]}} CardWrite the events that a card gained at once */

/**
 * Groups a card's events into writes. Only a write's last event has `changes`, which marks where it ends.
 *
 * @param {LogEvent[]} history
 */
export function writesOf(history) {
  /** @type {CardWrite[]} */
  const writes = [];
  let start = 0;
  history.forEach((last, index) => {
    if (!last.changes) return;
    writes.push({ last, events: history.slice(start, index + 1) });
    start = index + 1;
  });
  return writes;
}

/** @param {CardWrite} write */
export const isHeartbeat = ({ events }) => events.some(({ type }) => type === "ClaimRenewed");
