import { html } from "lit";
import { store } from "../core/store.js";
import { write } from "../core/writes.js";
import { openFormDialog } from "../parts/dialog.js";

const MAX_PROMPT_LENGTH = 4000;

/**
 * Sends a widget's prompt to the agent, and resolves to whether it was sent. The prompt must follow a person's click or
 * key press, and the person must confirm it unless the widget has a grant.
 * @param {import("./sandbox-frame.js").SandboxFrame} frame
 * @param {{sessionKey: string, widget?: string, text: unknown}} prompt
 * @param {() => Promise<boolean>} needsConfirming is asked only once all else is in order
 */
export async function sendWidgetPrompt(frame, { sessionKey, widget, text }, needsConfirming) {
  if (typeof text !== "string" || !text.trim() || text.length > MAX_PROMPT_LENGTH || text.trim().startsWith("/"))
    throw new Error(`A prompt is 1 to ${MAX_PROMPT_LENGTH} characters of text, and does not start with /.`);
  if (!store.may("write") || !(await frame.hasUserActivation())) return false;
  const send = () => write("sessions.prompt", { sessionKey, widget, text });
  if (!(await needsConfirming())) return send().then(() => true);
  if (document.querySelector("dialog")) return false;
  return openFormDialog("Send this to the agent?", {
    confirm: "Send",
    submit: send,
    body: html`<p>The widget <strong>${frame.element.title}</strong> wants to say this in your name:</p>
      <pre>${text}</pre>`,
  });
}
