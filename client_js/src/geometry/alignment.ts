/** Fitting the board's grid to the one that is printed on a map. */

import { HEX_ROW, hexCentre, shiftsNear } from "./grid";
import { boxBetween, clamp, distance, MAX_CELLS, minus, type Point, plus, pointOf, times } from "./plane";
import type { Placed } from "./tiles";

/** A grid in the image's own pixels. Its `anchor` is a corner of a square, or the middle of a hex. */
export interface GridDraft {
  readonly hex: boolean;
  readonly anchor: Point;
  readonly cellPx: number;
}

export const toImage = (point: Point, map: Placed) => times(minus(point, pointOf(map.offset)), map.cell_px);
export const fromImage = (pixel: Point, map: Placed) =>
  plus(times(pixel, 1 / map.cell_px), pointOf(map.offset));

export const draftOf = (map: Placed, hex: boolean): GridDraft => ({
  hex,
  anchor: toImage(hex ? hexCentre(0, 0) : { x: 0, y: 0 }, map),
  cellPx: map.cell_px,
});

/** The grid that starts at the image's top left corner. */
export const fromCorner = (cellPx: number, hex: boolean): GridDraft => ({
  hex,
  cellPx,
  anchor: hex ? times({ x: 0.5, y: 1 / Math.sqrt(3) }, cellPx) : { x: 0, y: 0 },
});

/** The grid marked by a drag across one square, corner to corner, or between the middles of two neighbouring hexes. */
export function fromDrag(from: Point, to: Point, hex: boolean): GridDraft {
  const { width, height } = boxBetween(from, to);
  return { hex, anchor: from, cellPx: hex ? distance(from, to) : (width + height) / 2 };
}

/** How far from the anchor, in cells, the crossing or hex's middle nearest to `pixel` is. */
export function crossingNear(draft: GridDraft, pixel: Point): Point {
  const cells = times(minus(pixel, draft.anchor), 1 / draft.cellPx);
  return shiftsNear(cells, draft.hex ? "hex" : "square")[0] ?? cells;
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
  /** How far the image must be shifted to bring `anchor` onto one of the lines at `first`, `first + period` and so on. */
  const offsetOf = (anchor: number, first: number, period: number) => {
    const offset = first + Math.ceil((anchor - first) / period) * period - anchor;
    return offset > period - sliver ? 0 : offset;
  };
  const anchor = times(draft.anchor, 1 / cellPx);
  const down = draft.hex ? offsetOf(anchor.y, 0.5, HEX_ROW) : offsetOf(anchor.y, 0, 1);
  const firstColumn = draft.hex ? hexCentre(0, Math.round((anchor.y + down - 0.5) / HEX_ROW)).x : 0;
  const offset: [number, number] = [offsetOf(anchor.x, firstColumn, 1), down];
  const cellsFor = (start: number, lengthPx: number) =>
    Math.max(Math.ceil(start + lengthPx / cellPx - 1e-9), 1);
  return {
    map: { ...map, cell_px: cellPx, offset },
    columns: cellsFor(offset[0], map.width_px),
    rows: cellsFor(offset[1], map.height_px),
  };
}
