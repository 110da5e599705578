/** Holds the state that the whole page shares. Each call of `changed` renders the page again. */
class Store extends EventTarget {
  /** @type {"signed-out" | "connecting" | "open" | "lost"} */
  connectionState = "signed-out";
  /** This says why the last sign-in failed, and is empty if it did not. */
  signInError = "";
  /** @type {string[]} */
  scopes = [];
  /** A key that is limited to some boards has no sessions, no fleet and no time travel. */
  limited = false;
  /** @type {Route} */
  route = {};
  token = "";
  /** @type {Board[]} */
  presentBoards = [];
  /** During time travel, these are the boards as they were. @type {Board[]} */
  pastBoards = [];
  pendingWrites = 0;
  /** These are the cards that wait for a person, each with its item of the Inbox. @type {Map<string, InboxItem>} */
  waitingCards = new Map();
  inboxCount = 0;
  /** @type {ServerStatus | undefined} */
  serverStatus;

  /** These rise at each reconnect and each change on the server. A Loader reloads when one that it watches rises. */
  changeCounts = { connection: 0, cards: 0, sessions: 0, redactions: 0 };

  #pauses = 0;
  /** @type {Set<"cards" | "sessions">} */
  #deferred = new Set();

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** Returns the boards of the moment that the page shows. */
  get boards() {
    return this.route.at ? this.pastBoards : this.presentBoards;
  }

  /** Returns the position of the log that the page shows, or undefined for the present. */
  get atPosition() {
    return this.route.at ? Number(this.route.at) : undefined;
  }

  /** @param {1 | -1} change */
  countPendingWrites(change) {
    this.pendingWrites += change;
    this.changed();
  }

  /** @param {{items: InboxItem[], total: number}} inbox */
  noteInbox({ items, total }) {
    this.inboxCount = total;
    this.waitingCards = new Map(
      items.flatMap((item) => (item.cardId && !item.scheduleId ? [[item.cardId, item]] : [])),
    );
    this.changed();
  }

  /** Makes every view read again from scratch, even while updates are paused. */
  reloadAll() {
    this.changeCounts.connection++;
    this.changed();
  }

  /** A redaction changes the past, so nothing that the page has read can be kept. */
  noteRedaction() {
    this.changeCounts.redactions++;
    this.reloadAll();
  }

  /** @param {"write" | "approvals" | "admin"} scope */
  may(scope) {
    return this.scopes.includes("operator.admin") || this.scopes.includes(`operator.${scope}`);
  }

  /** Says whether to offer changes. They need the write scope, and the page must not be showing the past. */
  get writable() {
    return this.may("write") && !this.route.at;
  }

  get updatesPaused() {
    return this.#pauses > 0;
  }

  /** @param {("cards" | "sessions")[]} sides what has changed on the server */
  markOutdated(...sides) {
    for (const side of sides) {
      if (this.updatesPaused) this.#deferred.add(side);
      else this.changeCounts[side]++;
    }
    if (!this.updatesPaused && sides.length) this.changed();
  }

  /**
   * Pauses live updates, so that nothing moves while the user drags or types. Returns the function that resumes them.
   */
  pauseUpdates() {
    this.#pauses++;
    let released = false;
    return () => {
      if (released) return;
      released = true;
      this.#pauses--;
      const due = [...this.#deferred];
      this.#deferred.clear();
      this.markOutdated(...due);
    };
  }
}

export const store = new Store();
