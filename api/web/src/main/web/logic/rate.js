/**
 * Returns a function that counts calls by kind, and allows each kind its limit within any one minute.
 * @param {Record<string, number>} limits
 * @returns {(kind: string, now?: number) => void} throws for one too many
 */
export function rateLimit(limits) {
  /** @type {Map<string, number[]>} */
  const recent = new Map();
  return (kind, now = performance.now()) => {
    const times = (recent.get(kind) ?? []).filter((time) => now - time < 60_000);
    if (times.length >= limits[kind]) throw new Error(`${kind} is limited to ${limits[kind]} a minute.`);
    recent.set(kind, [...times, now]);
  };
}
