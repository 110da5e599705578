import { messageOf } from "../logic/words.js";
import { signIn } from "./connection.js";
import { store } from "./store.js";

/** While the person is at their identity provider, the tab keeps the attempt's verifier and the page to return to. */
const ATTEMPT = "workboard.signInAttempt";

/** @param {string} step @param {object} [body] @returns {Promise<any>} */
async function post(step, body = {}) {
  const response = await fetch(`/auth/${step}`, {
    method: "POST",
    headers: { "Content-Type": "application/json", Authorization: `Bearer ${store.token}` },
    body: JSON.stringify(body),
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error.message);
  return answer;
}

/** @param {unknown} error */
function fail(error) {
  store.signInError = messageOf(error);
  store.changed();
}

/** Says whether the server lets people sign in through an identity provider. @returns {Promise<boolean>} */
export const hasProvider = async () => (await (await fetch("/auth/options")).json()).signIn;

export const goToProvider = () =>
  post("begin").then(({ url, verifier }) => {
    sessionStorage.setItem(ATTEMPT, JSON.stringify({ verifier, page: location.pathname + location.search }));
    location.assign(url);
  }, fail);

/** Finishes a sign-in if the address holds a provider's answer, and says whether it does. */
export function returnFromProvider() {
  const answer = new URLSearchParams(location.hash.slice(1));
  if (!answer.has("state")) return false;
  const { verifier, page = "/workboard" } = JSON.parse(sessionStorage.getItem(ATTEMPT) ?? "{}");
  sessionStorage.removeItem(ATTEMPT);
  history.replaceState(null, "", page);
  post("finish", { verifier, state: answer.get("state"), code: answer.get("code") }).then(
    ({ token }) => signIn(token),
    fail,
  );
  return true;
}

/** Ends the session on the server too. One that cannot be reached lets it expire. */
export const endSession = () => post("end").catch(() => {});
