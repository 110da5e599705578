import { messageOf } from "../logic/words.js";
import { store } from "./store.js";

/**
 * Keeps one answer of the server current for a view. Changes that come while it reads lead to one more read.
 * @template Subject, Value
 */
export class Loader {
  /** @type {Value | undefined} */
  value;
  error = "";

  #about = "";
  #tick = "";
  #connection = 0;
  #reading = false;
  #timer = 0;
  #readAt = -Infinity;

  /**
   * @param {import("lit").ReactiveControllerHost & {isConnected: boolean}} host
   * @param {() => Subject | undefined} subject what to read about; nothing is read while it is undefined
   * @param {(subject: Subject, known: Value | undefined) => Promise<Value>} read
   * @param {{when?: () => unknown, pause?: number, keep?: (subject: Subject) => boolean}} [options] `when` changes if the answer
   *   may have; `pause` is the least time between two such reads; `keep` shows the old answer until a new subject's is there
   */
  constructor(host, subject, read, options = {}) {
    this.host = host;
    this.subject = subject;
    this.read = read;
    this.options = { when: () => store.ticks.cards, pause: 200, ...options };
    host.addController(this);
  }

  hostUpdate() {
    const subject = this.subject();
    const about = JSON.stringify(subject) ?? "";
    if (about !== this.#about) {
      this.#about = about;
      this.#connection = 0;
      this.#readAt = -Infinity;
      this.error = "";
      if (subject === undefined || !this.options.keep?.(subject)) this.value = undefined;
    }
    const current = this.#connection === store.ticks.connection && this.#tick === JSON.stringify(this.options.when());
    if (subject === undefined || current || this.#reading || store.link !== "open" || !this.host.isConnected) return;
    const wait = this.#readAt + this.options.pause - performance.now();
    clearTimeout(this.#timer);
    if (wait > 0) this.#timer = setTimeout(() => this.host.requestUpdate(), wait);
    else this.#load(subject, about);
  }

  /** @param {Subject} subject
   * @param {string} about */
  async #load(subject, about) {
    // After a reconnect, and for a new subject, nothing that is known counts.
    const known = this.#connection === store.ticks.connection ? this.value : undefined;
    this.#connection = store.ticks.connection;
    this.#tick = JSON.stringify(this.options.when());
    this.#reading = true;
    this.#readAt = performance.now();
    try {
      const value = await this.read(subject, known);
      if (about === this.#about) Object.assign(this, { value, error: "" });
    } catch (error) {
      if (about === this.#about && store.link === "open") this.error = messageOf(error);
    }
    this.#reading = false;
    this.host.requestUpdate();
  }
}
