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

/**
 * Puts a field's name in place of the path by which the server names it: "ops[0].title is too long" becomes "Title is
 * too long".
 *
 * @param {string} message @param {string | undefined} path
 */
export function withoutParameterPath(message, path) {
  const name = path?.match(/(\w+)(\[\d+\])*$/)?.[1];
  if (!path || !name) return message;
  const words = inWords(name.replace(/(?<=[a-z])Id$/, ""));
  return message.startsWith(path) ? words + message.slice(path.length) : message.replace(path, words.toLowerCase());
}

/** Removes the colour codes and other escape sequences that programs write for a terminal. @param {string} output */
export const withoutEscapes = (output) =>
  // eslint-disable-next-line no-control-regex -- the sequences begin with a control character
  output.replace(/\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(\x07|\x1b\\)|[ -/]*[0-~])/g, "");

/** Formats a duration in its two largest units, such as "1h 55m". @param {number} ms */
export function formatDuration(ms) {
  const seconds = Math.max(0, Math.round(ms / 1000));
  const amounts = [seconds / 86_400, (seconds / 3600) % 24, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const first = amounts.findIndex(Boolean);
  return (
    amounts.flatMap((amount, unit) => (amount && unit <= first + 1 ? amount + "dhms"[unit] : [])).join(" ") || "0s"
  );
}

/** @param {number} time
 * @param {number} [now] */
export function relativeTime(time, now = Date.now()) {
  const ms = Math.abs(now - time);
  if (ms < 5000) return "just now";
  const span = formatDuration(ms < 60_000 ? ms : ms - (ms % 60_000));
  return time < now ? `${span} ago` : `in ${span}`;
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
            "position",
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

/** @param {number} bytes */
export const sizeInWords = (bytes) =>
  bytes < 1000 ? `${bytes} B` : bytes < 1e6 ? `${(bytes / 1000).toFixed(1)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;

/** The names that people see for the ids that every server has. */
export const actorNames = new Map([
  ["workboard-dispatcher", "Default agent"],
  ["gateway-owner", "Owner"],
]);

/** Names an agent or a person as the page shows them. @param {string} id */
export const nameOfActor = (id) => actorNames.get(id) ?? id;
