/** Fog comes as, for each row, the columns at which it starts and stops in turn. */

import type { Grid } from "./grid";
import { type Box, boxBetween, clamp, distanceToSegment, grown, type Point } from "./plane";

export type Fog = Readonly<Record<string, readonly number[]>>;
export type Rectangle = [x: number, y: number, width: number, height: number];

export const isFogged = (fog: Fog, { x, y }: Point) =>
  (fog[Math.floor(y)] ?? []).filter((edge) => edge <= x).length % 2 === 1;

/** The fog as rectangles, with equal runs in neighbouring rows joined. */
export function rectanglesOf(fog: Fog): Rectangle[] {
  const rectangles: Rectangle[] = [];
  const growing = new Map<string, Rectangle>();
  // An object gives its whole-number keys in rising order.
  for (const [key, edges] of Object.entries(fog)) {
    const row = Number(key);
    for (let index = 0; index < edges.length; index += 2) {
      const [start = 0, stop = 0] = edges.slice(index, index + 2);
      const above = growing.get(`${start} ${stop}`);
      if (above && above[1] + above[3] === row) {
        above[3]++;
      } else {
        const run: Rectangle = [start, row, stop - start, 1];
        growing.set(`${start} ${stop}`, run);
        rectangles.push(run);
      }
    }
  }
  return rectangles;
}

/** The whole cells of the board that `box` touches; nothing if it misses the board. */
export function cellsTouching(box: Box, board: Pick<Grid, "columns" | "rows">): Rectangle[] {
  const x = clamp(Math.floor(box.x), 0, board.columns);
  const y = clamp(Math.floor(box.y), 0, board.rows);
  const width = clamp(Math.ceil(box.x + (box.width || 1e-9)), 0, board.columns) - x;
  const height = clamp(Math.ceil(box.y + (box.height || 1e-9)), 0, board.rows) - y;
  return width > 0 && height > 0 ? [[x, y, width, height]] : [];
}

/** Text that changes exactly when the fog inside `box` does; empty where there is none. */
export function fogInside(fog: Fog, box: Box): string {
  const [left, right] = [Math.floor(box.x), Math.ceil(box.x + box.width)];
  let text = "";
  for (let row = Math.floor(box.y); row < box.y + box.height; row++) {
    const edges = fog[row] ?? [];
    for (let index = 0; index < edges.length; index += 2) {
      const start = Math.max(edges[index] ?? 0, left);
      const stop = Math.min(edges[index + 1] ?? 0, right);
      if (start < stop) text += `${row}:${start}-${stop} `;
    }
  }
  return text;
}

/** The cells that a round brush has passed over. */
export class Stroke {
  private readonly rows = new Map<number, Set<number>>();

  constructor(private readonly board: Pick<Grid, "columns" | "rows">) {}

  sweep(from: Point, to: Point, radius: number): void {
    for (const [x, y, width, height] of cellsTouching(grown(boxBetween(from, to), radius), this.board)) {
      for (let row = y; row < y + height; row++) {
        for (let column = x; column < x + width; column++) {
          const under = column === Math.floor(to.x) && row === Math.floor(to.y);
          if (under || distanceToSegment({ x: column + 0.5, y: row + 0.5 }, from, to) <= radius) {
            this.rows.set(row, (this.rows.get(row) ?? new Set<number>()).add(column));
          }
        }
      }
    }
  }

  rectangles(): Rectangle[] {
    const fog: Record<string, number[]> = {};
    for (const [row, columns] of this.rows) {
      const starts = [...columns].filter((column) => !columns.has(column - 1));
      const stops = [...columns].filter((column) => !columns.has(column + 1)).map((column) => column + 1);
      fog[row] = [...starts, ...stops].sort((a, b) => a - b);
    }
    return rectanglesOf(fog);
  }
}
