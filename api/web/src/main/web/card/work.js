import { html, nothing } from "lit";
import { changeCard } from "../board/change-card.js";
import { call } from "../core/connection.js";
import { Refusal } from "../core/errors.js";
import { Loader } from "../core/loader.js";
import { loadPref, savePref } from "../core/prefs.js";
import { navigate, hrefWith } from "../core/router.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { write } from "../core/writes.js";
import { toAddress } from "../logic/address.js";
import { isWorkedOn, sessionOf, whyNoStart } from "../logic/cards.js";
import { chip, field, notice, options, inputValue, when } from "../parts/markup.js";
import { openFormDialog } from "../parts/dialog.js";
import { icon } from "../parts/icons.js";
import { runAction } from "../parts/toasts.js";
import { addProof } from "./evidence.js";
import { entries, drawerSection } from "./part.js";

/** @type {Record<string, {label: string, provider?: string, model?: string}>} */
const ENGINES = {
  default: { label: "The agent's own" },
  claude: { label: "Claude", provider: "anthropic", model: "claude-sonnet-4-6" },
  openai: { label: "OpenAI", provider: "openai", model: "gpt-6-astra" },
};

const PROMOTABLE = ["triage", "backlog", "todo", "scheduled"];

/** Makes a card ready. If a parent or a date holds it back, the user is asked whether to overrule that. @param {Card} card */
async function promote({ id }) {
  try {
    await write("workboard.cards.promote", { id });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await openFormDialog("Promote it anyway?", {
      body: html`<p>${error.message}</p>`,
      confirm: "Promote anyway",
      submit: () => write("workboard.cards.promote", { id, force: true }),
    });
  }
}

/** @type {Record<string, [string, string]>} */
const SESSION_STATES = {
  running: ["Running", "running"],
  stale: ["Stale", "warn"],
  idle: ["Linked, idle", ""],
  done: ["Done", "done"],
  failed: ["Failed", "danger"],
  unknown: ["Session state unknown", "warn"],
  unavailable: ["Session unavailable", "warn"],
  ambiguous: ["Session link ambiguous", "warn"],
};

/**
 * Finds the sessions that a card's session key may mean. A key without the `agent:` prefix can match one for each
 * agent.
 * @param {string} key
 */
async function sessionsFor(key) {
  if (store.limited) return [];
  if (key.startsWith("agent:"))
    return [(await call("sessions.describe", { key })).session].filter((session) => session !== undefined);
  return (await call("sessions.list", { limit: 10_000 })).sessions.filter(
    (session) => session.key === `agent:${session.agentId}:${key}`,
  );
}

/**
 * Reads why a card is not starting, and replaces the ids of other cards in those messages with their titles.
 * @param {{id: string}} query
 */
async function readHolds(query) {
  const { holds } = await call("workboard.cards.explain", query);
  return Promise.all(
    holds.map(async ({ message, cardId }) => {
      if (!cardId) return { message, cardId };
      const { card } = await call("workboard.cards.get", { id: cardId });
      return { message: message.replace(` (${cardId})`, "").replace(cardId, () => `“${card.title}”`), cardId };
    }),
  );
}

/**
 * Shows the controls that start and stop work on a card, its linked session, and what keeps it from starting.
 * @extends {View<{card: Card}>}
 */
class Work extends View {
  holds = new Loader(
    this,
    () => (["running", "review", "done"].includes(this.props.card.status) ? undefined : { id: this.props.card.id }),
    readHolds,
    { minIntervalMs: 1000 },
  );
  findings = new Loader(
    this,
    () => ({ id: this.props.card.id }),
    (query) => call("workboard.cards.findings", query),
  );
  sessions = new Loader(this, () => sessionOf(this.props.card)?.toLowerCase(), sessionsFor, {
    reloadOn: () => [store.changeCounts.cards, store.changeCounts.sessions],
    minIntervalMs: 1000,
    // A worker's session ends a moment after its card, and no event tells of that.
    pollMs: () => (this.outlivesItsCard ? 1000 : undefined),
  });
  engine = loadPref("engine", "default");

  get sessionState() {
    const key = sessionOf(this.props.card)?.toLowerCase();
    const found = this.sessions.value;
    if (!key) return undefined;
    if (key === "global" || key === "unknown" || (found?.length ?? 0) > 1) return "ambiguous";
    if (!found?.length) return found || this.sessions.error ? "unavailable" : "unknown";
    if (found[0].run === "active" || found[0].run === "queued")
      return this.props.card.metadata?.stale ? "stale" : "running";
    return { idle: "idle", completed: "done" }[found[0].run] ?? "failed";
  }

  /** @returns {boolean} */
  get outlivesItsCard() {
    return this.sessionState === "running" && !isWorkedOn(this.props.card);
  }

  get sessionAddress() {
    return toAddress({ session: this.sessions.value?.[0]?.key ?? sessionOf(this.props.card) });
  }

  /** Creates a session for a person to work in, links the card to it and opens it. No prompt is sent to the agent. */
  async openByHand() {
    const { card } = this.props;
    const { provider, model } = ENGINES[this.engine];
    const key =
      `agent:${(card.agentId ?? "main").replace(/[^\w-]+/g, "-")}:workboard-${card.id}-${Date.now().toString(36)}`.toLowerCase();
    await write("sessions.create", { key, label: card.title, model: model && `${provider}/${model}` });
    await changeCard(card, "workboard.cards.update", {
      patch: {
        sessionKey: key,
        runId: null,
        scheduledAt: null,
        status: card.status === "scheduled" ? "todo" : undefined,
        execution: { mode: "manual", status: "idle", engine: provider, model, sessionKey: key },
      },
    });
    navigate(toAddress({ session: key }));
  }

  render() {
    const { card } = this.props;
    const state = this.sessionState;
    const holds = this.holds.value ?? [];
    return html`${when(store.writable && card.status !== "done", () => this.controls(card, state))}
    ${state ? html`<div class="chips session-link">${chip(...SESSION_STATES[state])}<code>${sessionOf(card)}</code>${when(state !== "ambiguous", () => html`<a href=${this.sessionAddress}>Open session</a>`)}</div>` : nothing}
    ${(this.findings.value?.findings[card.id] ?? []).map((finding) => notice(html`<strong>${finding.title}.</strong> ${finding.detail} ${when(store.writable, () => html`<div class="chips">${finding.actions.map(({ kind, label }) => this.findingAction(kind, label))}</div>`)}`, "warn"))}
    ${when(holds.length, () =>
      drawerSection(
        "Why it is not starting",
        entries(
          holds,
          ({ message, cardId }) =>
            html`${message} ${cardId ? html`<a href=${hrefWith({ card: cardId })}>See that card</a>` : nothing}`,
          "",
        ),
      ),
    )}`;
  }

  /** @param {Card} card
   * @param {string | undefined} state */
  controls(card, state) {
    const { id } = card;
    if (isWorkedOn(card))
      return html`<div class="chips">
        <button class="danger" @click=${() => runAction(() => write("workboard.cards.stop", { id }))}>
          ${icon("stop")}Stop</button
        ><span class="muted">Ends the run, and blocks the card.</span>
      </div>`;
    const whyNot = whyNoStart(card, state === "stale" ? "running" : state);
    const { provider } = ENGINES[this.engine];
    // A Gateway needs to be told the model. The server's own engines take theirs from its settings.
    const model = store.serverStatus?.link.url ? ENGINES[this.engine].model : undefined;
    return html`<div class="chips">
      ${when(card.status === "blocked", () => this.findingAction("unblock", "Unblock"))}
      <button
        class="primary"
        ?disabled=${Boolean(whyNot)}
        aria-describedby="why-no-start"
        @click=${() => runAction(() => write("workboard.cards.start", { id, provider, model }))}
      >
        ${icon("play")}Start
      </button>
      ${when(PROMOTABLE.includes(card.status), () => html`<button @click=${() => runAction(() => promote(card))}>Promote to Ready</button>`)}
      ${when(!state, () => html`<button title="Link a new session for work by hand" @click=${() => runAction(() => this.openByHand())}>${icon("chat")}Open</button>`)}
      <select
        aria-label="Engine"
        @change=${(/** @type {Event} */ event) => savePref("engine", (this.engine = inputValue(event)))}
      >
        ${options(
          Object.entries(ENGINES).map(([name, { label }]) => [name, `Engine: ${label}`]),
          this.engine,
        )}
      </select>
      <span id="why-no-start" class="muted">${whyNot}</span>
    </div>`;
  }

  /** @param {string} kind
   * @param {string} label */
  findingAction(kind, label) {
    const { card } = this.props;
    const { id } = card;
    const askForName = (/** @type {string} */ what, /** @type {(name: string) => Promise<unknown>} */ then) => () =>
      openFormDialog(label, {
        confirm: label,
        body: field(what, html`<input name="name" required autofocus .value=${card.agentId ?? ""} />`),
        submit: ({ name }) => then(name),
      });
    /** @type {Record<string, () => Promise<unknown>>} */
    const actions = {
      unblock: () => write("workboard.cards.unblock", { id }),
      claim: askForName("On behalf of", (ownerId) => write("workboard.cards.claim", { id, ownerId })),
      reassign: askForName("Agent", (agentId) => write("workboard.cards.reassign", { id, agentId })),
      add_proof: () => addProof(card),
      ...(sessionOf(card) && { open_session: async () => navigate(this.sessionAddress) }),
    };
    return when(
      Object.hasOwn(actions, kind),
      () => html`<button @click=${() => runAction(actions[kind])}>${label}</button>`,
    );
  }
}

export const work = define("wb-work", Work);
