import { html } from "lit";
import { store } from "../core/store.js";
import { write } from "../core/writes.js";
import { openFormDialog } from "../parts/dialog.js";

/** @typedef {{dashboard: Dashboard, arrange: (...ops: object[]) => Promise<unknown>}} Arranging */

/**
 * @param {Widget} widget @param {Arranging} arranging @param {(by: number) => void} shift
 * @returns {import("../parts/menu.js").MenuItem[]}
 */
export function widgetMenu(
  { name, title = name, tabId, sizeW, sizeH, heightMode, contentKind, grantState },
  { dashboard, arrange },
  shift,
) {
  const revoke = grantState === "granted" &&
    store.may("approvals") && {
      label: "Revoke its grant…",
      action: () =>
        openFormDialog(`Revoke the grant of ${title}?`, {
          body: html`<p>It loses all that it was allowed, at once and for everybody. You can reconsider later.</p>`,
          confirm: "Revoke",
          danger: true,
          submit: () => write("board.widget.revoke", { sessionKey: dashboard.sessionKey, name }),
        }),
    };
  if (!store.writable) return [revoke];
  return [
    { label: "Move earlier", action: () => shift(-1) },
    { label: "Move later", action: () => shift(1) },
    ...dashboard.tabs.map(
      (tab) =>
        tab.tabId !== tabId && {
          label: `Move to ${tab.title}`,
          action: () => arrange({ kind: "widget_move", name, tabId: tab.tabId }),
        },
    ),
    heightMode === "fixed" &&
      contentKind !== "plugin" && {
        label: "Fit height to content",
        action: () => arrange({ kind: "widget_resize", name, sizeW, sizeH, heightMode: "auto" }),
      },
    revoke,
    {
      label: "Remove…",
      danger: true,
      action: () =>
        openFormDialog(`Remove ${title}?`, {
          body: html`<p>Its grant goes with it. Its history stays in the log.</p>`,
          confirm: "Remove",
          danger: true,
          submit: () => arrange({ kind: "widget_remove", name }),
        }),
    },
  ];
}
