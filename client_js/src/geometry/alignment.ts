/** Fitting the board's grid to the one that is printed on a map. */

import { type Grid, HEX_ROW, hexCentre, shiftsNear, swapped } from "./grid";
import { boxBetween, clamp, distance, MAX_CELLS, minus, type Point, plus, pointOf, times } from "./plane";
import type { Placed } from "./tiles";

export type Cells = Exclude<Grid["grid"], "none">;

/** A grid in the image's own pixels. Its `anchor` is a corner of a square, or the middle of a hex. */
export interface GridDraft {
  readonly cells: Cells;
  readonly anchor: Point;
  readonly cellPx: number;
}

export const toImage = (point: Point, map: Placed) => times(minus(point, pointOf(map.offset)), map.cell_px);
export const fromImage = (pixel: Point, map: Placed) =>
  plus(times(pixel, 1 / map.cell_px), pointOf(map.offset));

export const draftOf = (map: Placed, cells: Cells): GridDraft => ({
  cells,
  anchor: toImage(cells === "square" ? { x: 0, y: 0 } : hexCentre(0, 0), map),
  cellPx: map.cell_px,
});

const FIRST_ANCHOR = {
  square: { x: 0, y: 0 },
  hex: { x: 0.5, y: 1 / Math.sqrt(3) },
  flat_hex: { x: 1 / Math.sqrt(3), y: 0.5 },
};

/** How many cells of this size the image is wide. Columns of flat-topped hexes interlock. */
export const cellsAcross = (map: Placed, { cells, cellPx }: Omit<GridDraft, "anchor">) =>
  cells === "flat_hex" ? (map.width_px / cellPx - 1 / Math.sqrt(12)) / HEX_ROW : map.width_px / cellPx;

/** The grid that starts at the image's top left corner, with so many cells across. */
export function fromCorner(map: Placed, count: number, cells: Cells): GridDraft {
  const cellPx = map.width_px / (cells === "flat_hex" ? count * HEX_ROW + 1 / Math.sqrt(12) : count);
  return { cells, cellPx, anchor: times(FIRST_ANCHOR[cells], cellPx) };
}

/**
 * The grid marked by a drag across one square, corner to corner, or between the middles of two neighbouring hexes.
 * Its direction tells whether those have a point or a side at the top.
 */
export function fromDrag(from: Point, to: Point, cells: Cells): GridDraft {
  const { width, height } = boxBetween(from, to);
  if (cells === "square") return { cells, anchor: from, cellPx: (width + height) / 2 };
  const twelfths = Math.round(Math.atan2(height, width) / (Math.PI / 6));
  return { cells: twelfths % 2 ? "flat_hex" : "hex", anchor: from, cellPx: distance(from, to) };
}

/** How far from the anchor, in cells, the crossing or hex's middle nearest to `pixel` is. */
export function crossingNear(draft: GridDraft, pixel: Point): Point {
  const away = times(minus(pixel, draft.anchor), 1 / draft.cellPx);
  return shiftsNear(away, draft.cells)[0] ?? away;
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
  const turned = (point: Point) => (draft.cells === "flat_hex" ? swapped(point) : point);
  const [anchor, hex] = [turned(times(draft.anchor, 1 / cellPx)), draft.cells !== "square"];
  const down = hex ? offsetOf(anchor.y, 0.5, HEX_ROW) : offsetOf(anchor.y, 0, 1);
  const firstColumn = hex ? hexCentre(0, Math.round((anchor.y + down - 0.5) / HEX_ROW)).x : 0;
  const shift = turned({ x: offsetOf(anchor.x, firstColumn, 1), y: down });
  const offset: [number, number] = [shift.x, shift.y];
  const cellsFor = (start: number, lengthPx: number) =>
    Math.max(Math.ceil(start + lengthPx / cellPx - 1e-9), 1);
  return {
    map: { ...map, cell_px: cellPx, offset },
    columns: cellsFor(offset[0], map.width_px),
    rows: cellsFor(offset[1], map.height_px),
  };
}
