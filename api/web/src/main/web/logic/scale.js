/**
 * Chooses round values for a chart's axis, from 0 up to at least the highest value.
 * @param {number} highest
 * @param {number[]} [steps] the round ones, if not 1, 2 and 5 times a power of ten
 */
export function ticksUpTo(highest, steps) {
  const rough = Math.max(1, highest / 4);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [...(steps ?? []), power, 2 * power, 5 * power, 10 * power].find((round) => round >= rough) ?? rough;
  return Array.from({ length: Math.max(1, Math.ceil(highest / step)) + 1 }, (_, index) => index * step);
}
