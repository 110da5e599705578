import { nothing } from "lit";
import { store } from "../core/store.js";
import { notice } from "../parts/markup.js";

/** By this time the first view has been drawn. */
const PRELOAD_AFTER_MS = 2000;

/**
 * Stands in for a view whose modules the first drawing of a board does not need. They are fetched at the view's first
 * use, or else soon after the start, so that the view still opens once the network has gone.
 *
 * @template Props
 * @param {() => Promise<(props: Props) => unknown>} load
 * @returns {(props: Props) => unknown}
 */
function deferred(load) {
  /** @type {((props: Props) => unknown) | undefined} */
  let view;
  /** @param {() => unknown} onFailure draws in place of the view */
  const fetchView = async (onFailure) => {
    if (view) return;
    view = () => nothing;
    view = await load().catch(() => onFailure);
    store.changed();
  };
  setTimeout(() => fetchView(reloadWhenOnline), PRELOAD_AFTER_MS);
  return (props) => {
    fetchView(failure);
    return view?.(props);
  };
}

const failure = () => notice("This part of the page could not be loaded. Reload the page.");

let reloading = false;

/** Chromium never repeats an import that has failed. The address names the view, so after the reload it is fetched at once. */
function reloadWhenOnline() {
  if (store.connectionState !== "open") return failure();
  if (!reloading) location.reload();
  reloading = true;
  return nothing;
}

export const activityFeed = deferred(async () => (await import("../history/activity.js")).activityFeed);
export const cardDrawer = deferred(async () => (await import("../card/drawer.js")).cardDrawer);
export const charts = deferred(async () => (await import("../history/charts.js")).charts);
export const fleetPage = deferred(async () => (await import("../fleet/fleet-page.js")).fleetPage);
export const inboxPage = deferred(async () => (await import("../agents/inbox-page.js")).inboxPage);
export const schedules = deferred(async () => (await import("../board/schedules.js")).schedules);
export const scorecard = deferred(async () => (await import("../agents/scorecard.js")).scorecard);
export const sessionPage = deferred(async () => (await import("../dashboard/session-page.js")).sessionPage);
export const sessionsPage = deferred(async () => (await import("../sessions/sessions-page.js")).sessionsPage);
export const timeSlider = deferred(async () => (await import("../history/time-slider.js")).timeSlider);
