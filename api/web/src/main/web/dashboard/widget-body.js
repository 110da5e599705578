import { html, nothing } from "lit";
import { store } from "../core/store.js";
import { keyed } from "../core/view.js";
import { write } from "../core/writes.js";
import { when } from "../parts/markup.js";
import { icon } from "../parts/icons.js";
import { runAction } from "../parts/toasts.js";
import { appWidget } from "./app-widget.js";
import { htmlWidget } from "./html-widget.js";
import { nativeWidget } from "./native-widgets.js";
import { frameKey } from "./sandbox-frame.js";

/**
 * Shows what a widget asks to be allowed. The decision names the revision and instance on screen, so that it cannot
 * apply to a newer version that nobody has seen.
 * @param {string} sessionKey
 * @param {Widget} widget
 */
function grantRequest(sessionKey, { name, revision, instanceId, declaredSummary, grantState, contentKind }) {
  const decide = (/** @type {string} */ decision) => () =>
    runAction(() => write("board.widget.grant", { sessionKey, name, revision, instanceId, decision }));
  const reconsider = () => runAction(() => write("board.widget.reconsider", { sessionKey, name }));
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
    ${when(!pending && store.may("approvals"), () => html`<div class="chips"><button @click=${reconsider}>Reconsider</button></div>`)}
  </div>`;
}

/**
 * Draws a widget's content. Its frame is keyed by the widget's instance, so that a change reloads only that widget.
 * @param {string} sessionKey
 * @param {Widget} widget
 * @param {(pixels?: number) => void} sized
 */
export function widgetBody(sessionKey, widget, sized) {
  const { name, title, instanceId, grantState, contentKind, frameUrl, viewTicket } = widget;
  const undecided = grantState === "pending" || grantState === "rejected";
  if (contentKind === "plugin") return nativeWidget(widget);
  return html`${when(undecided, () => grantRequest(sessionKey, widget))}${keyed(
    instanceId + grantState + frameKey(widget),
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
