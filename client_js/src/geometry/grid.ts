/** Where tokens may stand. The middles of hexes are one cell apart, and "flat_hex" is "hex" with x and y swapped. */

import { clamp, distance, minus, type Point, plus } from "./plane";

export interface Grid {
  readonly grid: "square" | "hex" | "flat_hex" | "none";
  readonly columns: number;
  readonly rows: number;
}

export const HEX_ROW = Math.sqrt(3) / 2;

export const centreOf = (at: Point, size: number): Point => plus(at, { x: size / 2, y: size / 2 });
export const cornerOf = (centre: Point, size: number): Point => minus(centre, { x: size / 2, y: size / 2 });

export const isHex = (grid: Grid["grid"]) => grid === "hex" || grid === "flat_hex";
export const swapped = ({ x, y }: Point): Point => ({ x: y, y: x });
/** A board of flat-topped hexes, with x and y swapped. */
export const pointed = ({ columns, rows }: Grid): Grid => ({ grid: "hex", columns: rows, rows: columns });

const stagger = (row: number) => (row & 1) / 2;

export const hexCentre = (column: number, row: number): Point => ({
  x: column + 0.5 + stagger(row),
  y: 0.5 + row * HEX_ROW,
});

/** The nearest middle of a hex in which a token of this size lies wholly on the board. */
function nearestHex(point: Point, size: number, board: Grid): Point {
  const spare = Math.max(size - 1, 0) / 2;
  const within = (index: number, least: number, most: number) =>
    clamp(index, Math.ceil(least), Math.max(Math.floor(most), Math.ceil(least)));
  const inRow = (wanted: number) => {
    const row = within(wanted, spare / HEX_ROW, (board.rows - 1 - spare) / HEX_ROW);
    const shift = stagger(row);
    const column = Math.round(point.x - 0.5 - shift);
    return hexCentre(within(column, spare - shift, board.columns - 1 - spare - shift), row);
  };
  const row = Math.floor((point.y - 0.5) / HEX_ROW);
  const [upper, lower] = [inRow(row), inRow(row + 1)];
  return distance(point, upper) <= distance(point, lower) ? upper : lower;
}

/** The corner at which a token dropped with its corner at `at` comes to rest, inside the board. */
export function snap(at: Point, size: number, board: Grid): Point {
  if (board.grid === "flat_hex") return swapped(snap(swapped(at), size, pointed(board)));
  if (board.grid === "hex") return cornerOf(nearestHex(centreOf(at, size), size, board), size);
  // A token that does not fill whole cells stands in the middle of those that it touches.
  const span = board.grid === "square" ? Math.ceil(size) : size;
  const inset = (span - size) / 2;
  const along = (value: number, cells: number) =>
    clamp(board.grid === "square" ? Math.round(value - inset) : value, 0, Math.max(cells - span, 0)) + inset;
  return { x: along(at.x, board.columns), y: along(at.y, board.rows) };
}

export const cellCentre = (point: Point, board: Grid): Point =>
  board.grid === "none" ? point : centreOf(snap(cornerOf(point, 1), 1, board), 1);

/** Templates start and end on the middles, edges and corners of squares. */
export const snapToHalves = (point: Point, board: Grid): Point =>
  board.grid === "square"
    ? { x: Math.round(point.x * 2) / 2, y: Math.round(point.y * 2) / 2 }
    : cellCentre(point, board);

/** How far a drag from one point to another shifts something that keeps to the grid. */
export const shiftAlongGrid = (from: Point, to: Point, board: Grid): Point =>
  board.grid === "square"
    ? snapToHalves(minus(to, from), board)
    : minus(cellCentre(to, board), cellCentre(from, board));

export interface Footprint {
  readonly at: Point;
  readonly size: number;
}

const SEARCH_CELLS = 30;

/** A free place near `wanted` whose middle `suits`, or that place itself if there is none. */
export function freePlace(
  wanted: Point,
  size: number,
  taken: readonly Footprint[],
  board: Grid,
  suits: (centre: Point) => boolean = () => true,
): Point {
  const isFree = (at: Point) =>
    taken.every(
      (other) =>
        distance(centreOf(at, size), centreOf(other.at, other.size)) > (size + other.size) / 2 - 0.01,
    ) && suits(centreOf(at, size));
  for (let ring = 0; ring <= SEARCH_CELLS; ring++) {
    const steps: Point[] = [];
    for (let along = -ring; along <= ring; along++) {
      steps.push(
        { x: ring, y: along },
        { x: along, y: ring },
        { x: -ring, y: along },
        { x: along, y: -ring },
      );
    }
    steps.sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));
    const found = steps.map((by) => snap(plus(wanted, by), size, board)).find(isFree);
    if (found) return found;
  }
  return snap(wanted, size, board);
}

/** Whole degrees clockwise from the top, in steps that suit the grid. */
export function facingTowards(centre: Point, point: Point, grid: Grid["grid"]): number {
  const notch = { square: 45, hex: 30, flat_hex: 30, none: 5 }[grid];
  const degrees = (Math.atan2(point.x - centre.x, centre.y - point.y) * 180) / Math.PI;
  return (Math.round(degrees / notch) * notch + 360) % 360;
}

/** The shifts around `by` that lead from a cell to a cell, nearest first. */
export function shiftsNear(by: Point, grid: Grid["grid"]): Point[] {
  if (grid === "none") return [by];
  if (grid === "flat_hex") return shiftsNear(swapped(by), "hex").map(swapped);
  const rowHeight = grid === "hex" ? HEX_ROW : 1;
  const shifts = [0, -1, 1].flatMap((down) => {
    const row = Math.round(by.y / rowHeight) + down;
    const aside = grid === "hex" ? stagger(row) : 0;
    return [0, -1, 1].map((across) => ({ x: Math.round(by.x - aside) + across + aside, y: row * rowHeight }));
  });
  return shifts.sort((a, b) => distance(a, by) - distance(b, by));
}
