import { inWords } from "./words.js";

/** The server names things as programs know them. These are the page's own words for the same things. */
const LABELS = {
  "budget.cardUsd": "“Budget for a card”",
  "budget.dayUsd": "“Budget for a UTC day”",
  "budget.dayRuns": "“Runs in a UTC day”",
  "scope.maxAgeHours": "The hours since the last activity",
  scheduledAt: "“Not before”",
  notify_events: "the list of events",
  maxRetries: "“Most retries”",
  maxRuntimeSeconds: "“Longest run”",
  maxRounds: "“Returns before a card is blocked”",
  "the scope operator.approvals": "the right to approve",
  "operator.approvals": "the right to approve",
  "operator.admin": "the right to administer",
  "operator.write": "the right to make changes",
  "operator.read": "the right to read",
  "workboard-dispatcher": "the default agent",
};
const NAMES = new RegExp(`\\b(${Object.keys(LABELS).join("|").replaceAll(".", "\\.")})\\b`, "g");
const ID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";

/** These refusals advise programs, so people get other words. @type {Record<string, string | undefined>} */
const REASONS = {
  missing_scope: "You do not have the right to do that. Ask an admin for it.",
  unknown_parameter: "The server does not know something that this page has sent. Reload the page.",
  not_a_sessions_board: "That is no Sessions board, or it has been deleted.",
  wrong_token: "Another worker holds this card now.",
  request_id_reused: "That was sent before with other content. Reload the page, and try again.",
  answer_not_kept: "That was done already. Reload the page to see the result.",
  workspace_without_kind: "Choose a kind of workspace for that path.",
  token_invalid: "That token is not valid, or its session has ended.",
};

/** The titles of the cards that are loaded, by id. @type {Map<string, string>} */
let titles = new Map();

/** @param {Card[]} cards */
export function noteTitles(cards) {
  titles = new Map(cards.map(({ id, title }) => [id, title]));
}

/** Words one of the server's sentences with cards' titles and the forms' labels. @param {string} message */
export const forPeople = (message) =>
  message
    .replace(NAMES, (name) => LABELS[/** @type {keyof typeof LABELS} */ (name)])
    .replace(new RegExp(`(?<=") \\(${ID}\\)`, "g"), "")
    .replace(new RegExp(`(?<![\\w/-])${ID}(?![\\w/-])`, "g"), (id) =>
      titles.has(id) ? `“${titles.get(id)}”` : id.slice(0, 8),
    );

/** Matches what is quoted, which is the user's own text, or else a parameter's name such as agentId. */
const QUOTED_OR_NAME = /"[^"]*"|“[^”]*”|(?<![\w/.-])[a-z]+(?:[A-Z][a-z]+)+(?![\w/-]|\.\w)/g;

/** The messages for these reasons hold paths, names or output that must stay as they are. */
const VERBATIM = [
  "repository",
  "change_refused",
  "invalid_settings",
  "invalid_file",
  "sign_in_failed",
  "start_failed",
  "mcp_server_refused",
  "gateway_refused",
];

/** @param {string | undefined} reason @param {string} message */
export const refusalInWords = (reason = "", message) =>
  REASONS[reason] ??
  forPeople(message).replace(QUOTED_OR_NAME, (found) =>
    /^["“]/.test(found) || VERBATIM.includes(reason) ? found : inWords(found).toLowerCase(),
  );
