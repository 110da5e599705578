import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { call } from "../core/gateway.js";
import { store } from "../core/store.js";
import { when } from "../parts/bits.js";
import { icon } from "../parts/icons.js";
import { attempt } from "../parts/toasts.js";
import { appWidget } from "./app-widget.js";
import { htmlWidget } from "./html-widget.js";
import { nativeWidget } from "./native-widgets.js";

/** The decision names the revision and instance that are drawn here, so it cannot fall on what nobody has seen.
 * @param {string} sessionKey
 * @param {Widget} widget */
function request(sessionKey, { name, revision, instanceId, declaredSummary, grantState, contentKind }) {
  const decide = (/** @type {string} */ decision) => () =>
    attempt(() => call("board.widget.grant", { sessionKey, name, revision, instanceId, decision }));
  const pending = grantState === "pending";
  return html`<div class="grant" role="group" aria-label=${`What ${name} asks for`}>
    <p>${icon("lock")} <strong>${pending ? "This widget asks to:" : "This widget was not allowed to:"}</strong></p>
    <ul>
      ${declaredSummary?.map((line) => html`<li>${line}</li>`)}
    </ul>
    ${
      pending && store.may("approvals")
        ? html`<div class="chips">
            <button class="primary" @click=${decide("granted")}>Allow</button
            ><button @click=${decide("rejected")}>Reject</button>
          </div>`
        : html`<p class="muted">
            ${pending ? "It waits for someone who may approve." : "It asks again if its agent changes it."}
            ${contentKind === "html" ? "Until then it does not run." : ""}
          </p>`
    }
  </div>`;
}

/**
 * A page is keyed by its instance, so that a change reloads that one widget and no other.
 * @param {string} sessionKey
 * @param {Widget} widget
 * @param {(pixels: number) => void} sized
 */
export function widgetBody(sessionKey, widget, sized) {
  const { name, title, instanceId, grantState, contentKind, frameUrl, viewTicket } = widget;
  const undecided = grantState === "pending" || grantState === "rejected";
  if (contentKind === "plugin") return nativeWidget(widget);
  return html`${when(undecided, () => request(sessionKey, widget))}${keyed(
    instanceId + grantState,
    contentKind === "mcp-app"
      ? appWidget({ sessionKey, widget, sized: undecided ? () => {} : sized })
      : frameUrl
        ? htmlWidget({
            sessionKey,
            name,
            title: title ?? name,
            url: frameUrl,
            ticket: viewTicket,
            sandbox: widget,
            sized,
          })
        : nothing,
  )}`;
}
