/** Distances as the rules measure them: in a straight line between middles, unless the board counts squares. */

import { between, distance, legs, type Point } from "./plane";

export interface Scale {
  readonly scale: number;
  readonly unit: keyof typeof METRES;
}

interface Grid {
  readonly grid: string;
  readonly even_diagonals: boolean;
}

const METRES = { m: 1, km: 1000, ft: 0.3048, yd: 0.9144, mi: 1609.344 };

export const pathLength = (points: readonly Point[]) =>
  legs(points).reduce((sum, [from, to]) => sum + distance(from, to), 0);

/** Whether a diagonal step counts as one cell. */
export const countsSquares = (board: Grid) => board.even_diagonals && board.grid === "square";

/** The length of a path as the board counts it. */
export function countedLength(points: readonly Point[], board: Grid): number {
  if (!countsSquares(board)) return pathLength(points);
  const squares = legs(points).map(([from, to]) =>
    Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)),
  );
  return Math.round(squares.reduce((sum, each) => sum + each, 0));
}

/** The path as far as `length` along it. */
export function pathUpTo(points: readonly Point[], length: number): Point[] {
  const passed = points.slice(0, 1);
  let left = length;
  for (const [from, to] of legs(points)) {
    const leg = distance(from, to);
    if (leg > left) return [...passed, between(from, to, left / leg)];
    passed.push(to);
    left -= leg;
  }
  return passed;
}

export const cellsIn = (metres: number, board: Scale) => metres / (board.scale * METRES[board.unit]);

export function lengthInWords(cells: number, board: Scale): string {
  const length = cells * board.scale;
  return `${Number(length.toFixed(length < 1 ? 2 : 1))} ${board.unit}`;
}
