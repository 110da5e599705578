import { savePref } from "./prefs.js";
import { store } from "./store.js";

const PROTOCOL = 4;
const MAX_RECONNECT_DELAY_MS = 5000;

/** A call rejects with this error when the server refuses it. */
export class Refusal extends Error {
  /** @param {{code: string, message: string, retryable?: boolean, details?: {card?: Card}}} error */
  constructor(error) {
    super(error.message);
    this.retryable = error.retryable ?? false;
    /** If the call was refused because the card had changed, this is the card as it is now. */
    this.conflict = error.code === "workboard_conflict" ? error.details?.card : undefined;
  }
}

/** Dispatches the server's events as CustomEvents of the same names. */
export const serverEvents = new EventTarget();

/** @type {WebSocket | undefined} */
let socket;
/** @type {Map<string, {resolve: (payload: any) => void, reject: (error: Error) => void}>} */
const pendingCalls = new Map();
let lastId = 0;
let failures = 0;
let timer = 0;
let silenceLimitMs = 10_000;
/** @type {Record<string, unknown>} */
let revisions = {};

/**
 * @template {string} M
 * @param {M} method
 * @param {object} [params]
 * @returns {Promise<Answer<M>>}
 */
export function call(method, params = {}) {
  return new Promise((resolve, reject) => {
    if (socket?.readyState !== WebSocket.OPEN || (store.connectionState !== "open" && method !== "connect")) {
      throw new Error("The server is not connected. Try again when it is back.");
    }
    const id = String(++lastId);
    pendingCalls.set(id, { resolve, reject });
    socket.send(JSON.stringify({ type: "req", id, method, params }));
  });
}

/** @param {string} token an empty one signs out */
export function signIn(token) {
  disconnect();
  Object.assign(store, {
    connectionState: token ? "connecting" : "signed-out",
    signInError: "",
    scopes: [],
    boards: [],
  });
  savePref("token", token);
  if (token) connect(token);
}

function disconnect() {
  clearTimeout(timer);
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  socket = undefined;
  for (const { reject } of pendingCalls.values())
    reject(new Error("The connection was lost before the server answered."));
  pendingCalls.clear();
}

/** @param {string} token */
function connect(token) {
  const lost = () => {
    disconnect();
    store.connectionState = "lost";
    store.changed();
    timer = setTimeout(() => connect(token), Math.min(MAX_RECONNECT_DELAY_MS, 250 * 2 ** failures++));
  };
  socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/`);
  socket.onclose = lost;
  socket.onmessage = ({ data }) => {
    clearTimeout(timer);
    timer = setTimeout(lost, silenceLimitMs);
    const frame = JSON.parse(data);
    if (frame.event === "connect.challenge") sendConnect(token);
    else if (frame.event === "plugin.workboard.changed") noteChange(frame.payload);
    else if (frame.event) serverEvents.dispatchEvent(new CustomEvent(frame.event, { detail: frame.payload }));
    else if (frame.ok) pendingCalls.get(frame.id)?.resolve(frame.payload);
    else pendingCalls.get(frame.id)?.reject(new Refusal(frame.error));
    pendingCalls.delete(frame.id);
  };
}

/** @param {string} token */
async function sendConnect(token) {
  // The server sends a tick every 30 seconds, so the connection counts as lost after three are missed.
  silenceLimitMs = 90_000;
  try {
    const hello = await call("connect", {
      minProtocol: PROTOCOL,
      maxProtocol: PROTOCOL,
      role: "operator",
      auth: { token },
      scopes: ["read", "write", "approvals", "admin"].map((scope) => `operator.${scope}`),
      client: { id: "workboard-ui", mode: "ui", version: "1", platform: "web" },
    });
    failures = 0;
    revisions = {};
    Object.assign(store, { connectionState: "open", scopes: hello.auth.scopes });
    store.changeCounts.connection++;
  } catch (error) {
    if (!(error instanceof Refusal)) return;
    if (!error.retryable) signIn("");
    store.signInError = error.message;
  }
  store.changed();
}

/** @param {Record<string, unknown>} change */
function noteChange(change) {
  const sides = /** @type {const} */ (["cards", "sessions"]).filter(
    (side) => change[`${side}Revision`] !== revisions[`${side}Revision`],
  );
  revisions = change;
  store.markOutdated(...sides);
}
