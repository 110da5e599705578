import { html } from "lit";
import { call } from "../core/gateway.js";
import { store } from "../core/store.js";
import { ask } from "../parts/dialog.js";

const LONGEST = 4000;

/**
 * Sends a widget's prompt, if a person's click has caused it and they, or a grant, agree. Resolves to whether it was sent.
 * @param {import("./sandbox-frame.js").SandboxFrame} frame
 * @param {{sessionKey: string, widget?: string, text: unknown}} prompt
 * @param {() => Promise<boolean>} needsConfirming is asked only once all else is in order
 */
export async function sendWidgetPrompt(frame, { sessionKey, widget, text }, needsConfirming) {
  if (typeof text !== "string" || !text.trim() || text.length > LONGEST || text.trim().startsWith("/"))
    throw new Error(`A prompt is 1 to ${LONGEST} characters of text, and does not start with /.`);
  if (!store.may("write") || !(await frame.usedByHand())) return false;
  const send = () => call("sessions.prompt", { sessionKey, widget, text });
  if (!(await needsConfirming())) return send().then(() => true);
  if (document.querySelector("dialog")) return false;
  return ask("Send this to the agent?", {
    confirm: "Send",
    submit: send,
    body: html`<p>The widget <strong>${frame.element.title}</strong> wants to say this in your name:</p>
      <pre>${text}</pre>`,
  });
}
