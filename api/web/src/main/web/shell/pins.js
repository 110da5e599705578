import { loadPref, savePref } from "../core/prefs.js";
import { anchorForStep, placedBefore } from "../logic/ordering.js";

/**
 * Returns the addresses that are pinned to the sidebar, in order. They are stored only in this browser.
 * @returns {string[]}
 */
export const pins = () => loadPref("pins", []);

/** @param {string} pin
 * @param {string} [before] */
export const putPin = (pin, before) => savePref("pins", placedBefore(pins(), pin, before));

/** @param {string} pin */
export const dropPin = (pin) =>
  savePref(
    "pins",
    pins().filter((other) => other !== pin),
  );

/** @param {string} pin
 * @returns {import("../parts/menu.js").MenuItem[]} */
export function pinItems(pin) {
  if (!pins().includes(pin)) return [{ label: "Pin to sidebar", action: () => putPin(pin) }];
  const [up, down] = [anchorForStep(pins(), pin, -1), anchorForStep(pins(), pin, 1)];
  return [
    { label: "Unpin from sidebar", action: () => dropPin(pin) },
    up !== null && { label: "Move up", action: () => putPin(pin, up) },
    down !== null && { label: "Move down", action: () => putPin(pin, down) },
  ];
}
