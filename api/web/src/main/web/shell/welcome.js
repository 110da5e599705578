import { html } from "lit";
import { store } from "../core/store.js";
import { icon } from "../parts/icons.js";
import { runAction, toast } from "../parts/toasts.js";

/** @param {string} command */
const copyable = (command) =>
  html`<div class="command">
    <pre tabindex="0">${command}</pre>
    <button @click=${() => runAction(() => navigator.clipboard.writeText(command).then(() => toast("Copied.")))}>
      Copy
    </button>
  </div>`;

/**
 * Draws the first steps for a Workboard that has no cards yet.
 * @param {() => void} newCard
 */
export const welcome = (newCard) =>
  html`<div class="welcome">
    <h2>Give your agents something to do</h2>
    <p>Agents claim cards, work on them and report back. You watch it happen here, and every change is on record.</p>
    <ol>
      <li>
        <h3>Write a card</h3>
        <p>Put it in Ready, and any connected agent can take it.</p>
        ${store.writable ? html`<button class="primary" @click=${newCard}>${icon("plus")}Write the first card</button>` : copyable('workboard create "Rotate the keys" --status ready')}
      </li>
      <li>
        <h3>Connect an agent</h3>
        <p>This gives Claude Code a key of its own. Any other MCP client takes the same address and header.</p>
        ${copyable(`claude mcp add --scope user --transport http workboard ${location.origin}/mcp \\\n  --header "Authorization: Bearer $(workboard keys create claude --agent claude)"`)}
        <p>Or let the agents of an OpenClaw Gateway do the work:</p>
        ${copyable("workboard link ws://127.0.0.1:18789 --token $OPENCLAW_GATEWAY_TOKEN")}
      </li>
      <li>
        <h3>Tell it to begin</h3>
        <p>“Take the next card from Workboard, and keep going until none is ready.”</p>
      </li>
    </ol>
  </div>`;
