import { html } from "lit";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { define, View } from "../core/view.js";
import { write } from "../core/writes.js";
import { openDialog, openFormDialog } from "../parts/dialog.js";
import { ago, field, initialOptions, notice, when } from "../parts/markup.js";
import { listing } from "../parts/listing.js";

/** @type {[string, string][]} */
const KINDS = [
  ["agent", "An agent"],
  ["runner", "A runner"],
  ["read", "A person who reads"],
  ["write", "A person who writes"],
  ["write,approvals", "A person who writes and approves"],
  ["admin", "An admin"],
];

/** @param {AccessKey} key */
const holder = ({ agentId, runnerAgents, scopes }) =>
  agentId
    ? `The agent ${agentId}`
    : runnerAgents
      ? `A runner of ${runnerAgents.join(", ")}`
      : `An operator: ${scopes.join(", ")}`;

/** @param {Record<string, string>} values */
function wanted({ name, kind, agents, boards }) {
  const limited = { name, boards: boards.trim() || undefined };
  if (kind === "runner") return { ...limited, runner: true, agents };
  return kind === "agent" ? { ...limited, agentId: agents.trim() || name } : { ...limited, scopes: kind };
}

/** @param {string} label @param {string} text @param {boolean} [first] */
const toCopy = (label, text, first) =>
  field(
    label,
    html`<input
      readonly
      ?autofocus=${first}
      .value=${text}
      @focus=${(/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.target).select()}
    />`,
  );

/** @param {string} token @param {boolean} forRunner */
const showOnce = (token, forRunner) =>
  openDialog(
    "Your new key",
    (close) =>
      html`<form
        @submit=${(/** @type {Event} */ event) => {
          event.preventDefault();
          close();
        }}
      >
        <div class="fields">
          ${toCopy("Copy it now, since it is never shown again", token, true)}
          ${when(forRunner, () => toCopy("Start the runner with this, on its machine", `WORKBOARD_URL=${location.origin} WORKBOARD_TOKEN=${token} workboard runner`))}
        </div>
        <footer><button class="primary">Done</button></footer>
      </form>`,
  );

/**
 * Lists the keys, and lets an admin make and revoke them.
 * @extends {View<{}>}
 */
class Keys extends View {
  changes = 0;
  keys = new Loader(
    this,
    () => true,
    () => call("workboard.keys.list"),
    { reloadOn: () => this.changes, pollMs: () => 5000 },
  );

  async create() {
    let token = "";
    let forRunner = false;
    await openFormDialog("New key", {
      confirm: "Create",
      body: html`${field("Name", html`<input name="name" required maxlength="64" autofocus />`)}
      ${field(
        "For",
        html`<select name="kind">
          ${initialOptions(KINDS, "agent")}
        </select>`,
      )}
      ${field("Agents", html`<input name="agents" placeholder="An agent's id, or a runner's agents: claude, codex" />`)}
      ${field("Only these boards", html`<input name="boards" placeholder="All boards" />`)}`,
      submit: async (values) => {
        ({ token } = await write("workboard.keys.create", wanted(values)));
        forRunner = values.kind === "runner";
      },
    });
    this.set(() => this.changes++);
    if (token) showOnce(token, forRunner);
  }

  /** @param {string} name */
  async revoke(name) {
    await openFormDialog(`Revoke ${name}?`, {
      confirm: "Revoke",
      danger: true,
      body: html`<p>Whoever uses it is cut off at once, and a runner's cards start elsewhere.</p>`,
      submit: () => write("workboard.keys.revoke", { name }),
    });
    this.set(() => this.changes++);
  }

  render() {
    const rows = (this.keys.value?.keys ?? []).map((key) => [
      key.name,
      holder(key),
      key.boards?.join(", ") ?? "All",
      ago(key.createdAt),
      html`<button aria-label=${`Revoke ${key.name}`} @click=${() => this.revoke(key.name)}>Revoke</button>`,
    ]);
    return html`<div class="line">
        <h2 class="grow">Keys</h2>
        <button @click=${() => this.create()}>New key</button>
      </div>
      ${notice(this.keys.error)}${when(rows.length, () => listing("Keys", ["Name", "For", "Boards", "Made", "Action"], rows))}`;
  }
}

export const keys = define("wb-keys", Keys);
