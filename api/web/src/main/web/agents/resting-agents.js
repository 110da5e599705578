import { html } from "lit";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { write } from "../core/writes.js";
import { ago, notice, when } from "../parts/markup.js";
import { runAction } from "../parts/toasts.js";

/** @param {string} agentId */
export const resumeButton = (agentId) =>
  when(
    store.writable,
    () =>
      html`<button
        aria-label=${`Resume ${agentId}`}
        @click=${() => runAction(() => write("workboard.agents.resume", { agentId }))}
      >
        Resume
      </button>`,
  );

/** Says which agents are cooling down or paused, and why. @extends {View<{}>} */
class RestingAgents extends View {
  resting = new Loader(
    this,
    () => (store.route.at ? undefined : true),
    () => call("workboard.agents.resting"),
    { minIntervalMs: 1000 },
  );

  render() {
    return (this.resting.value?.agents ?? []).map(({ agentId, state, reason, until }) =>
      notice(
        html`<div class="line">
          <span class="grow"
            ><strong><bdi>${agentId}</bdi> is ${state === "paused" ? "paused" : "cooling down"}.</strong> ${reason}
            ${until > Date.now() ? html`It is tried again ${ago(until)}.` : "Its next run shows whether that is over."}</span
          >${resumeButton(agentId)}
        </div>`,
        "warn",
      ),
    );
  }
}

export const restingAgents = define("wb-resting-agents", RestingAgents);
