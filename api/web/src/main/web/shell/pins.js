import { recall, remember } from "../core/prefs.js";
import { oneStep, placedBefore } from "../logic/ordering.js";

/** The sidebar's pins, in order. Each is this browser's own, and is the address that it leads to.
 * @returns {string[]} */
export const pins = () => recall("pins", []);

/** @param {string} pin
 * @param {string} [before] */
export const putPin = (pin, before) => remember("pins", placedBefore(pins(), pin, before));

/** @param {string} pin */
export const dropPin = (pin) =>
  remember(
    "pins",
    pins().filter((other) => other !== pin),
  );

/** @param {string} pin
 * @returns {import("../parts/menu.js").MenuItem[]} */
export function pinItems(pin) {
  if (!pins().includes(pin)) return [{ label: "Pin to sidebar", action: () => putPin(pin) }];
  const [up, down] = [oneStep(pins(), pin, -1), oneStep(pins(), pin, 1)];
  return [
    { label: "Unpin from sidebar", action: () => dropPin(pin) },
    up !== null && { label: "Move up", action: () => putPin(pin, up) },
    down !== null && { label: "Move down", action: () => putPin(pin, down) },
  ];
}
