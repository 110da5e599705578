import { html, nothing } from "lit";
import { isRefusal } from "../core/errors.js";
import { hrefWith, replaceRoute } from "../core/router.js";
import { store } from "../core/store.js";
import { field, when } from "../parts/markup.js";
import { openFormDialog } from "../parts/dialog.js";
import { icon } from "../parts/icons.js";
import { openMenu } from "../parts/menu.js";

/** Draws the number of widgets that await a decision, if any do. @param {Widget[]} widgets */
export function awaitingChip(widgets) {
  const { length } = widgets.filter(({ grantState }) => grantState === "pending");
  return when(
    length,
    () => html`<span class="chip" data-tone="warn" title="Widgets that await a decision">${length}</span>`,
  );
}

/**
 * Draws a dashboard's tabs, if it has more than one, and the menu that changes them.
 * @param {Dashboard} dashboard
 * @param {Tab | undefined} open
 * @param {(...ops: object[]) => Promise<unknown>} arrange
 * @param {() => void} switched
 */
export function dashboardTabs({ tabs, widgets }, open, arrange, switched) {
  const askForTitle = (
    /** @type {string} */ heading,
    /** @type {string} */ value,
    /** @type {(title: string) => Promise<unknown>} */ then,
  ) =>
    openFormDialog(heading, {
      confirm: "Save",
      body: field("Title", html`<input name="title" required maxlength="80" autofocus .value=${value} />`),
      submit: ({ title }) => then(title),
    });
  const create = () => {
    // Each try from this dialog is for the same tab.
    const tabId = `tab-${Date.now().toString(36)}`;
    return askForTitle("New tab", "", async (title) => {
      await arrange({ kind: "tab_create", tabId, title }).catch((error) => {
        if (!isRefusal(error, "tab_exists")) throw error;
      });
      replaceRoute({ tab: tabId });
    });
  };
  const update = (/** @type {object} */ change) => {
    // The first tab is open without being named in the address, and a move would leave another one first.
    replaceRoute({ tab: open?.tabId });
    return arrange({ kind: "tab_update", tabId: open?.tabId, ...change });
  };
  const menu = [
    { label: "New tab…", action: create },
    open && { label: "Rename tab…", action: () => askForTitle("Rename tab", open.title, (title) => update({ title })) },
    open && open.position > 0 && { label: "Move tab left", action: () => update({ position: open.position - 1 }) },
    open &&
      open.position < tabs.length - 1 && {
        label: "Move tab right",
        action: () => update({ position: open.position + 1 }),
      },
    open &&
      tabs.length > 1 && {
        label: "Delete tab…",
        danger: true,
        action: () =>
          openFormDialog(`Delete the tab ${open.title}?`, {
            body: html`<p>Its widgets move to another tab.</p>`,
            confirm: "Delete tab",
            danger: true,
            submit: () => arrange({ kind: "tab_delete", tabId: open.tabId }),
          }),
      },
  ];
  return html`${when(tabs.length > 1, () => html`<nav class="tabs" aria-label="Tabs" @click=${switched}>${tabs.map(({ tabId, title }) => html`<a href=${hrefWith({ tab: tabId })} aria-current=${tabId === open?.tabId ? "page" : nothing}>${title}${awaitingChip(widgets.filter((widget) => widget.tabId === tabId))}</a>`)}</nav>`)}
  ${when(store.writable, () => html`<button class="filter" aria-haspopup="menu" @click=${(/** @type {Event} */ event) => openMenu(event, menu)}>Tabs${icon("down")}</button>`)}`;
}
