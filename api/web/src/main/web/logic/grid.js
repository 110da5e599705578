export const COLUMNS = 12;
export const MOST_ROWS = 20;
export const ROW = 56;
export const GAP = 12;

/** @typedef {{name: string, width: number, height: number}} Piece */
/** @typedef {Piece & {x: number, y: number}} Cell */

/**
 * Gives each piece in turn the topmost, and then leftmost, free place that fits.
 * @param {Piece[]} pieces
 */
export function cellsOf(pieces) {
  /**
   * Each row is a bit mask of the columns that are taken.
   * @type {number[]}
   */
  const rows = [];
  return pieces.map((piece) => {
    for (let y = 0; ; y++) {
      const taken = rows.slice(y, y + piece.height).reduce((all, row) => all | row, 0);
      for (let x = 0; x + piece.width <= COLUMNS; x++) {
        const wanted = ((1 << piece.width) - 1) << x;
        if (taken & wanted) continue;
        for (let row = y; row < y + piece.height; row++) rows[row] = (rows[row] ?? 0) | wanted;
        return { ...piece, x, y };
      }
    }
  });
}

/**
 * Finds the index in the order at which a dragged piece would land nearest to the pointer. A tie goes to the index
 * nearest to its present one.
 * @param {Piece[]} pieces
 * @param {string} name
 * @param {{x: number, y: number}} target in columns and rows
 */
export function positionNear(pieces, name, target) {
  const own = pieces.findIndex((piece) => piece.name === name);
  const distances = pieces.map((_, index) => {
    const { x, y } = cellsOf(movedTo(pieces, name, index).slice(0, index + 1))[index];
    return Math.hypot(x - target.x, y - target.y) + Math.abs(index - own) / 1000;
  });
  return distances.indexOf(Math.min(...distances));
}

/** @template {{name: string}} T
 * @param {T[]} pieces
 * @param {string} name
 * @param {number} position */
export const movedTo = (pieces, name, position) =>
  pieces
    .filter((piece) => piece.name !== name)
    .toSpliced(position, 0, ...pieces.filter((piece) => piece.name === name));

/** @param {number} width
 * @param {number} height */
export const snapped = (width, height) => ({
  width: Math.max(1, Math.min(COLUMNS, Math.round(width))),
  height: Math.max(1, Math.min(MOST_ROWS, Math.round(height))),
});

/**
 * Returns the fewest rows that are at least this many pixels high.
 * @param {number} pixels
 */
export const rowsFor = (pixels) => snapped(1, Math.ceil((pixels + GAP) / (ROW + GAP))).height;
