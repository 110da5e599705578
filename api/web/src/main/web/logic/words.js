/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Turns an identifier such as "CardMoved", "waiting-on-user" or "agentId" into words.
 * @param {string} name
 */
export function inWords(name) {
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[-_.]/g, " ")
    .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** @param {number} count
 * @param {string} thing */
export const counted = (count, thing) => `${count.toLocaleString()} ${thing}${count === 1 ? "" : "s"}`;

/** @param {number} ms */
export function formatDuration(ms) {
  const seconds = Math.max(0, Math.round(ms / 1000));
  if (seconds < 60) return `${seconds}s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)}m`;
  return seconds < 172_800 ? `${Math.floor(seconds / 3600)}h` : `${Math.floor(seconds / 86_400)}d`;
}

/** @param {number} time
 * @param {number} [now] */
export function relativeTime(time, now = Date.now()) {
  if (Math.abs(now - time) < 5000) return "just now";
  return time < now ? `${formatDuration(now - time)} ago` : `in ${formatDuration(time - now)}`;
}

const DATE_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** @param {number} time */
export const dateTime = (time) => (Number.isNaN(new Date(time).getTime()) ? String(time) : DATE_TIME.format(time));

/**
 * Formats a time as the value of a `datetime-local` input.
 * @param {number | undefined} time
 */
export function localTime(time) {
  const local = new Date((time ?? NaN) - new Date(time ?? NaN).getTimezoneOffset() * 60_000);
  return Number.isNaN(local.getTime()) ? "" : local.toISOString().slice(0, 16);
}

/**
 * Formats a value from an event as one line of text, and leaves out ids and other bookkeeping.
 * @param {string} field
 * @param {unknown} value
 * @returns {string}
 */
export function valueInWords(field, value) {
  if (Array.isArray(value)) return value.map((item) => valueInWords(field, item)).join(", ");
  if (value && typeof value === "object") {
    return Object.entries(value)
      .filter(
        ([name, inner]) =>
          ![
            "id",
            "cardId",
            "createdAt",
            "sequence",
            "actions",
            "notification",
            "commentId",
            "number",
            "workspaceAccess",
          ].includes(name) && valueInWords(name, inner),
      )
      .map(([name, inner]) =>
        ["body", "message", "fields", "changed"].includes(name)
          ? valueInWords(name, inner)
          : `${inWords(name).toLowerCase()}: ${valueInWords(name, inner)}`,
      )
      .join(" · ");
  }
  return typeof value === "number" && field.endsWith("At") ? dateTime(value) : String(value ?? "");
}
