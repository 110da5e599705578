import { html, nothing } from "lit";
import { chip, when } from "../parts/markup.js";
import { drawerSection } from "./part.js";

/** Names the hosts that a card's isolated workers and checks have asked for. @param {Card} card */
export function hostsSection({ hosts }) {
  if (!hosts) return nothing;
  /** @param {string[]} names @param {string} label @param {string} [tone] */
  const line = (names, label, tone) =>
    when(
      names.length > 0,
      () => html`<div class="line">${chip(label, tone)}<span class="grow">${names.join(", ")}</span></div>`,
    );
  return drawerSection(
    "Network",
    html`${line(hosts.reached, "Reached")}${line(hosts.refused, "Refused", "warn")}
    ${when(hosts.truncated, () => html`<p class="muted">There were more hosts than these.</p>`)}
    ${when(hosts.refused.length > 0, () => html`<p class="muted">The setting <code>isolation.network</code> allows more.</p>`)}`,
  );
}
