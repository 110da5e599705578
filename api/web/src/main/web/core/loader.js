import { messageOf } from "../logic/words.js";
import { store } from "./store.js";

/**
 * Loads one answer of the server for a view, and reloads it when it may be out of date. However many changes arrive
 * during a read, they cause only one more.
 * @template Subject, Value
 */
export class Loader {
  /** @type {Value | undefined} */
  value;
  error = "";

  #subjectKey = "";
  /** While `keepOld` shows another subject's answer, this says whether that one was of the past. @type {{past: boolean} | undefined} */
  #borrowed;
  #past = false;
  #poll = 0;
  #reloadKey = "";
  #connection = 0;
  #reading = false;
  #timer = 0;
  #readAt = -Infinity;

  /**
   * @param {import("lit").ReactiveControllerHost & {isConnected: boolean}} host
   * @param {() => Subject | undefined} subject what to read about; nothing is read while it is undefined
   * @param {(subject: Subject, known: Value | undefined) => Promise<Value>} read
   * @param {{reloadOn?: () => unknown, minIntervalMs?: number, pollMs?: () => number | undefined, keepOld?: (subject: Subject) => boolean}} [options]
   *   The answer is reloaded when the value of `reloadOn` changes, but at most once in `minIntervalMs`. With `keepOld`,
   *   the old subject's answer stays on screen until the new one's has arrived. For what changes without an event, `pollMs` says how long an answer is
   * good for.
   */
  constructor(host, subject, read, options = {}) {
    this.host = host;
    this.subject = subject;
    this.read = read;
    this.options = { reloadOn: () => store.changeCounts.cards, minIntervalMs: 200, ...options };
    host.addController(this);
  }

  hostUpdate() {
    const subject = this.subject();
    const about = JSON.stringify(subject) ?? "";
    if (about !== this.#subjectKey) {
      this.#subjectKey = about;
      this.#connection = 0;
      this.#readAt = -Infinity;
      this.error = "";
      this.#borrowed ??= { past: this.#past };
      if (subject === undefined || !this.options.keepOld?.(subject)) this.value = undefined;
    }
    this.#past = Boolean(store.route.at);
    // An old answer may bridge a short wait. It must not stay for good, nor pass the past off as the present.
    if (this.#borrowed && (this.#borrowed.past !== this.#past || this.error || store.connectionState !== "open"))
      this.value = undefined;
    const current =
      this.#connection === store.changeCounts.connection && this.#reloadKey === JSON.stringify(this.options.reloadOn());
    if (subject === undefined || current || this.#reading || store.connectionState !== "open" || !this.host.isConnected)
      return;
    const wait = this.#readAt + this.options.minIntervalMs - performance.now();
    clearTimeout(this.#timer);
    if (wait > 0) this.#timer = setTimeout(() => this.host.requestUpdate(), wait);
    else this.#load(subject, about);
  }

  /** @param {Subject} subject
   * @param {string} about */
  async #load(subject, about) {
    // After a reconnect or a change of subject, the read must not build on the old value.
    const known = this.#connection === store.changeCounts.connection && !this.#borrowed ? this.value : undefined;
    this.#connection = store.changeCounts.connection;
    this.#reloadKey = JSON.stringify(this.options.reloadOn());
    this.#reading = true;
    this.#readAt = performance.now();
    try {
      const value = await this.read(subject, known);
      if (about === this.#subjectKey) {
        Object.assign(this, { value, error: "" });
        this.#borrowed = undefined;
      }
    } catch (error) {
      if (about === this.#subjectKey && store.connectionState === "open") this.error = messageOf(error);
    }
    this.#reading = false;
    this.host.requestUpdate();
  }

  hostUpdated() {
    const pollMs = this.options.pollMs?.();
    if (!pollMs || this.#poll) return;
    this.#poll = setTimeout(() => {
      this.#poll = 0;
      this.#reloadKey = "";
      if (this.host.isConnected) this.host.requestUpdate();
    }, pollMs);
  }
}
