/** What all of the page shares. Each change draws the page again. */
class Store extends EventTarget {
  /** @type {"signed-out" | "connecting" | "open" | "lost"} */
  link = "signed-out";
  /** Why the last sign-in failed. */
  refusal = "";
  /** @type {string[]} */
  scopes = [];
  /** @type {Route} */
  route = {};
  /** @type {Board[]} */
  boards = [];
  /** @type {Standing | undefined} */
  standing;

  /** Counters that rise when there is reason to read again. */
  ticks = { connection: 0, cards: 0, sessions: 0 };

  #holds = 0;
  /** @type {Set<"cards" | "sessions">} */
  #withheld = new Set();

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** @param {"write" | "approvals"} scope */
  may(scope) {
    return this.scopes.includes("operator.admin") || this.scopes.includes(`operator.${scope}`);
  }

  /** The past cannot be changed. */
  get writable() {
    return this.may("write") && !this.route.at;
  }

  get held() {
    return this.#holds > 0;
  }

  /** @param {("cards" | "sessions")[]} sides what has changed on the server */
  outdate(...sides) {
    for (const side of sides) {
      if (this.held) this.#withheld.add(side);
      else this.ticks[side]++;
    }
    if (!this.held && sides.length) this.changed();
  }

  /** Keeps live updates back, so that nothing moves under the user's hand. Returns what lets them through again. */
  hold() {
    this.#holds++;
    let released = false;
    return () => {
      if (released) return;
      released = true;
      this.#holds--;
      const due = [...this.#withheld];
      this.#withheld.clear();
      this.outdate(...due);
    };
  }
}

export const store = new Store();
