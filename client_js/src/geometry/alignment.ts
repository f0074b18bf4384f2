/** Fitting the board's grid to the one that is printed on a map. */

import { boxBetween, clamp, MAX_CELLS, minus, type Point, plus, pointOf, times } from "./plane";
import type { Placed } from "./tiles";

/** A grid in the image's own pixels, with a crossing at `anchor`. */
export interface GridDraft {
  readonly anchor: Point;
  readonly cellPx: number;
}

export const toImage = (point: Point, map: Placed) => times(minus(point, pointOf(map.offset)), map.cell_px);
export const fromImage = (pixel: Point, map: Placed) =>
  plus(times(pixel, 1 / map.cell_px), pointOf(map.offset));

export const draftOf = (map: Placed): GridDraft => ({
  anchor: toImage({ x: 0, y: 0 }, map),
  cellPx: map.cell_px,
});

/** The grid of which one square lies between two opposite corners. */
export function fromSquare(corner: Point, opposite: Point): GridDraft {
  const { width, height } = boxBetween(corner, opposite);
  return { anchor: corner, cellPx: (width + height) / 2 };
}

/** How many cells across and down from the anchor the crossing nearest to `pixel` is. */
export function crossingNear(draft: GridDraft, pixel: Point): Point {
  const cells = times(minus(pixel, draft.anchor), 1 / draft.cellPx);
  return { x: Math.round(cells.x), y: Math.round(cells.y) };
}

/**
 * Brings a crossing as near to `pixel` as square cells allow. The anchor stays, so the pointer's error is shared
 * among all the cells between the two. Taking hold of the anchor itself slides the grid.
 */
export function stretched(draft: GridDraft, crossing: Point, pixel: Point): GridDraft {
  const squares = crossing.x ** 2 + crossing.y ** 2;
  if (squares === 0) return { ...draft, anchor: pixel };
  const reach = minus(pixel, draft.anchor);
  return { ...draft, cellPx: (reach.x * crossing.x + reach.y * crossing.y) / squares };
}

/** The nearest size of a cell that the server takes and that keeps the map within the largest board. */
export const allowedCellPx = (cellPx: number, map: Placed) =>
  clamp(cellPx, Math.max(Math.max(map.width_px, map.height_px) / (MAX_CELLS - 1), 4), 10_000);

/** The map as placed by the draft, and the board that just holds it. */
export function placed<M extends Placed>(map: M, draft: GridDraft) {
  const cellPx = allowedCellPx(draft.cellPx, map);
  // A grid line less than half a pixel inside the image's edge is that edge.
  const sliver = 0.5 / cellPx;
  const offsetOf = (anchorPx: number) => {
    const offset = Math.ceil(anchorPx / cellPx) - anchorPx / cellPx;
    return offset > 1 - sliver ? 0 : offset;
  };
  const offset: [number, number] = [offsetOf(draft.anchor.x), offsetOf(draft.anchor.y)];
  const cellsFor = (start: number, lengthPx: number) =>
    Math.max(Math.ceil(start + lengthPx / cellPx - 1e-9), 1);
  return {
    map: { ...map, cell_px: cellPx, offset },
    columns: cellsFor(offset[0], map.width_px),
    rows: cellsFor(offset[1], map.height_px),
  };
}
