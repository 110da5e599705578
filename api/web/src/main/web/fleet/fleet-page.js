import { html, nothing } from "lit";
import { resumeButton } from "../agents/resting-agents.js";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { hrefWith } from "../core/router.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { write } from "../core/writes.js";
import { inWords, nameOfActor } from "../logic/words.js";
import { openFormDialog } from "../parts/dialog.js";
import { ago, chip, notice, when } from "../parts/markup.js";
import { pageHeader } from "../shell/page-header.js";
import { keys } from "./keys.js";
import { listing } from "../parts/listing.js";

const RUNS_SHOWN = 5;
/** @type {Record<string, string>} */
const TONES = {
  online: "done",
  working: "running",
  draining: "warn",
  unreachable: "warn",
  cooling_down: "warn",
  lost: "danger",
  paused: "danger",
};
/** @type {Record<string, string>} */
const PLACES = { server: "On the server", runner: "On runners", gateway: "On the Gateway", own: "By itself" };

/** @param {string} state */
const stateChip = (state) => chip(inWords(state), TONES[state]);

/** @param {{cardId: string}[]} runs
 * @param {Map<string, string>} titles */
const runLinks = (runs, titles) =>
  html`${runs.slice(0, RUNS_SHOWN).map(({ cardId }) => html`<a dir="auto" href=${hrefWith({ card: cardId })}>${titles.get(cardId) ?? cardId.slice(0, 8)}</a>`)}${when(runs.length > RUNS_SHOWN, () => html`<span class="muted">and ${runs.length - RUNS_SHOWN} more</span>`)}`;

/** @param {string} name @param {string} instance */
const drain = (name, instance) =>
  openFormDialog(`Drain ${name}?`, {
    confirm: "Drain",
    body: html`<p>
      It gets no more work, and exits when it has finished what it has. Start it again on its own machine.
    </p>`,
    submit: () => write("workboard.runners.drain", { name, instance }),
  });

/** @param {FleetRunner[]} runners
 * @param {Map<string, string>} titles */
const runnerTable = (runners, titles) =>
  listing(
    "Runners",
    ["Runner", "State", "Slots in use", "Agents", "Present runs", "Last contact"],
    runners.map(({ name, instance, host, state, slots, agents, runs, lastContactAt, boards }) => [
      html`${name}<small
          >${[host, instance, boards && `only ${boards.join(", ")}`].filter(Boolean).join(" · ")}</small
        >`,
      html`${stateChip(state)}
      ${when(store.may("admin") && state === "online", () => html`<button aria-label=${`Drain ${name}`} @click=${() => drain(name, instance)}>Drain</button>`)}`,
      `${runs.length} of ${slots}`,
      agents.map(({ id }) => id).join(", ") || "None that its key names",
      runLinks(runs, titles),
      ago(lastContactAt),
    ]),
  );

/** @param {FleetAgent[]} agents
 * @param {Map<string, string>} titles */
const agentTable = (agents, titles) =>
  listing(
    "Agents",
    ["Agent", "State", "Works", "Skills", "Present runs", "Last contact"],
    agents.map(({ agentId, runtime, engine, skills, isolated, state, runs }) => [
      html`<bdi>${nameOfActor(agentId)}</bdi><small>${engine}</small>`,
      html`${stateChip(state)} ${when(state === "paused" || state === "cooling_down", () => resumeButton(agentId))}`,
      PLACES[runtime] + (isolated ? ", isolated" : ""),
      skills?.join(", ") ?? "Any",
      runLinks(runs, titles),
      runs.length ? ago(Math.max(...runs.map((run) => run.lastContactAt))) : nothing,
    ]),
  );

/**
 * Shows the runners and the agents with what each does now, and to an admin the keys.
 * @extends {View<{}>}
 */
class FleetPage extends View {
  fleet = new Loader(
    this,
    () => true,
    async () => {
      const [{ runners }, { agents, hasMore }] = await Promise.all([
        call("workboard.runners.list"),
        call("workboard.agents.list"),
      ]);
      return { runners, agents, hasMore };
    },
    { minIntervalMs: 1000, pollMs: () => 2000 },
  );

  render() {
    const { runners, agents, hasMore } = this.fleet.value ?? {};
    const titles = new Map(agents?.flatMap(({ runs }) => runs.map(({ cardId, title }) => [cardId, title])));
    document.title = "Fleet · Workboard";
    return html`${pageHeader("Fleet", nothing, "Who does the work, and where")}${notice(this.fleet.error)}
      <div class="scroller">
        <div class="tables">
          ${
            runners && agents
              ? html`<h2>Runners</h2>
                  ${runners.length ? runnerTable(runners, titles) : html`<p class="muted">None is connected. Make a runner key, and start <code>workboard runner</code> with it on another machine.</p>`}
                  <h2>Agents</h2>
                  ${agents.length ? agentTable(agents, titles) : html`<p class="muted">None is set up or at work. <code>workboard init</code> finds those on the server.</p>`}
                  ${when(hasMore, () => html`<p class="muted">More cards are running than are shown here.</p>`)}`
              : nothing
          }
          ${when(store.may("admin"), () => keys({}))}
        </div>
      </div>`;
  }
}

export const fleetPage = define("wb-fleet-page", FleetPage);
