import { remember } from "./prefs.js";
import { store } from "./store.js";

const PROTOCOL = 4;
const LONGEST_PAUSE = 5000;

/** The server's refusal of a call. */
export class Refusal extends Error {
  /** @param {{code: string, message: string, retryable?: boolean, details?: {card?: Card}}} error */
  constructor(error) {
    super(error.message);
    this.retryable = error.retryable ?? false;
    /** The card as it is now, if it has changed since it was read. */
    this.conflict = error.code === "workboard_conflict" ? error.details?.card : undefined;
  }
}

/** The server's events, as CustomEvents under their names. */
export const serverEvents = new EventTarget();

/** @type {WebSocket | undefined} */
let socket;
/** @type {Map<string, {resolve: (payload: any) => void, reject: (error: Error) => void}>} */
const awaited = new Map();
let lastId = 0;
let failures = 0;
let timer = 0;
let silence = 10_000;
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
    if (socket?.readyState !== WebSocket.OPEN || (store.link !== "open" && method !== "connect")) {
      throw new Error("The server is not connected. Try again when it is back.");
    }
    const id = String(++lastId);
    awaited.set(id, { resolve, reject });
    socket.send(JSON.stringify({ type: "req", id, method, params }));
  });
}

/** @param {string} token an empty one signs out */
export function signIn(token) {
  hangUp();
  Object.assign(store, { link: token ? "connecting" : "signed-out", refusal: "", scopes: [], boards: [] });
  remember("token", token);
  if (token) connect(token);
}

function hangUp() {
  clearTimeout(timer);
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  socket = undefined;
  for (const { reject } of awaited.values()) reject(new Error("The connection was lost before the server answered."));
  awaited.clear();
}

/** @param {string} token */
function connect(token) {
  const lost = () => {
    hangUp();
    store.link = "lost";
    store.changed();
    timer = setTimeout(() => connect(token), Math.min(LONGEST_PAUSE, 250 * 2 ** failures++));
  };
  socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/`);
  socket.onclose = lost;
  socket.onmessage = ({ data }) => {
    clearTimeout(timer);
    timer = setTimeout(lost, silence);
    const frame = JSON.parse(data);
    if (frame.event === "connect.challenge") greet(token);
    else if (frame.event === "plugin.workboard.changed") noteChange(frame.payload);
    else if (frame.event) serverEvents.dispatchEvent(new CustomEvent(frame.event, { detail: frame.payload }));
    else if (frame.ok) awaited.get(frame.id)?.resolve(frame.payload);
    else awaited.get(frame.id)?.reject(new Refusal(frame.error));
    awaited.delete(frame.id);
  };
}

/** @param {string} token */
async function greet(token) {
  silence = 90_000; // three of the server's ticks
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
    Object.assign(store, { link: "open", scopes: hello.auth.scopes });
    store.ticks.connection++;
  } catch (error) {
    if (!(error instanceof Refusal)) return;
    if (!error.retryable) signIn("");
    store.refusal = error.message;
  }
  store.changed();
}

/** @param {Record<string, unknown>} change */
function noteChange(change) {
  const sides = /** @type {const} */ (["cards", "sessions"]).filter(
    (side) => change[`${side}Revision`] !== revisions[`${side}Revision`],
  );
  revisions = change;
  store.outdate(...sides);
}
