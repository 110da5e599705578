import { claimDrafts, forgetDrafts } from "./drafts.js";
import { Refusal, Unanswered } from "./errors.js";
import { loadPref, savePref } from "./prefs.js";
import { catchUpOnRedactions, followRedaction } from "./redactions.js";
import { store } from "./store.js";

const PROTOCOL = 4;
const MAX_RECONNECT_DELAY_MS = 5000;
/** After this much silence the page asks the server for a sign of life, and after as much again it says Offline. */
const SILENCE_MS = 4000;
/** A silent socket is kept this much longer, because a large answer may still be on its way over a slow link. */
const PATIENCE_MS = 20_000;

/** Dispatches the server's events as CustomEvents of the same names. */
export const serverEvents = new EventTarget();

/** @type {WebSocket | undefined} */
let socket;
/** @type {Map<string, {resolve: (payload: any) => void, reject: (error: Error) => void}>} */
const pendingCalls = new Map();
let lastId = 0;
let failures = 0;
let timer = 0;
/** This is true from the server's hello until the socket is given up. */
let greeted = false;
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

/**
 * Connects with a token. It is stored, for reloads and other tabs, only once the server has accepted it.
 *
 * @param {string} token an empty one shows the sign-in page
 */
export function signIn(token) {
  disconnect();
  Object.assign(store, {
    token,
    connectionState: token ? "connecting" : "signed-out",
    signInError: "",
    scopes: [],
    presentBoards: [],
    pastBoards: [],
  });
  store.changed();
  if (token) connect(token);
}

/** Signs out in this tab, and in every other tab that has the same token. */
export function signOut() {
  if (loadPref("token", "") === store.token) savePref("token", "");
  signIn("");
}

/** Makes this tab follow when another one signs in or out. */
export function followOtherTabs() {
  addEventListener("storage", ({ key }) => {
    const token = loadPref("token", "");
    if ((key !== null && key !== "workboard.token") || token === store.token) return;
    forgetDrafts();
    signIn(token);
  });
}

function disconnect() {
  clearTimeout(timer);
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  socket = undefined;
  greeted = false;
  for (const { reject } of pendingCalls.values()) reject(new Unanswered());
  pendingCalls.clear();
}

/** @param {"open" | "lost"} state */
function become(state) {
  if (store.connectionState === state) return;
  store.connectionState = state;
  store.changed();
}

/**
 * Starts to wait for the next frame. A network can drop bytes without closing the socket, and only silence shows that.
 *
 * @param {() => void} giveUp
 */
function watchForSilence(giveUp) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    call("workboard.events.head").catch(() => {});
    timer = setTimeout(() => {
      become("lost");
      timer = setTimeout(giveUp, greeted ? PATIENCE_MS : 0);
    }, SILENCE_MS);
  }, SILENCE_MS);
}

/** @param {string} token */
function connect(token) {
  const lost = () => {
    disconnect();
    become("lost");
    timer = setTimeout(() => connect(token), Math.min(MAX_RECONNECT_DELAY_MS, 250 * 2 ** failures++));
  };
  socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/`);
  socket.onclose = lost;
  socket.onmessage = ({ data }) => {
    watchForSilence(lost);
    if (greeted) become("open");
    const frame = JSON.parse(data);
    if (frame.event === "connect.challenge") sendConnect(token);
    else if (frame.event === "plugin.workboard.changed") noteChange(frame.payload);
    else if (frame.event === "workboard.redacted") followRedaction(call, frame.payload.position);
    else if (frame.event) serverEvents.dispatchEvent(new CustomEvent(frame.event, { detail: frame.payload }));
    else if (frame.ok) pendingCalls.get(frame.id)?.resolve(frame.payload);
    else pendingCalls.get(frame.id)?.reject(new Refusal(frame.error));
    pendingCalls.delete(frame.id);
  };
  watchForSilence(lost);
}

/** @param {string} token */
async function sendConnect(token) {
  try {
    const hello = await call("connect", {
      minProtocol: PROTOCOL,
      maxProtocol: PROTOCOL,
      role: "operator",
      auth: { token },
      caps: ["refusal-reasons"],
      scopes: ["read", "write", "approvals", "admin"].map((scope) => `operator.${scope}`),
      client: { id: "workboard-ui", mode: "ui", version: "1", platform: "web" },
    });
    claimDrafts(hello.auth.actorId);
    failures = 0;
    revisions = {};
    greeted = true;
    Object.assign(store, {
      connectionState: "open",
      signInError: "",
      scopes: hello.auth.scopes,
      limited: Boolean(hello.auth.boards),
    });
    store.changeCounts.connection++;
    savePref("token", token);
    // If the connection is lost again meanwhile, the next one catches up.
    catchUpOnRedactions(call).catch(() => {});
  } catch (error) {
    if (!(error instanceof Refusal)) return;
    if (!error.retryable) signOut();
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
