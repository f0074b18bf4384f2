/** Ground comes in blocks of 64 by 64 subcells, each as its runs: one left out, one taken, and so on. */

import { type Box, boxBetween, overlaps, type Point, pointOf, times } from "./plane";

/** Each character's code is the length of a run. */
export type Runs = string;
export type Ground = Readonly<Record<string, Runs>>;
export type SpanVisitor = (row: number, start: number, stop: number) => void;

export const SUBCELLS = 8;
export const BLOCK_CELLS = 8;
const BLOCK = SUBCELLS * BLOCK_CELLS;

/** The top left corner of a block, in subcells. */
export const blockCorner = (name: string) => times(pointOf(name.split(",").map(Number)), BLOCK);

/** Where each stretch that is taken starts and stops, counted through the block. */
function stretchesOf(runs: Runs): [start: number, stop: number][] {
  const stretches: [number, number][] = [];
  for (let index = 0, passed = 0; index < runs.length; index++) {
    const length = runs.charCodeAt(index);
    if (index % 2) stretches.push([passed, passed + length]);
    passed += length;
  }
  return stretches;
}

/** Visits what is taken of each row, in subcells from the block's corner. */
export function eachSpan(runs: Runs, visit: SpanVisitor): void {
  for (const [start, stop] of stretchesOf(runs)) {
    for (let row = Math.floor(start / BLOCK); row * BLOCK < stop; row++) {
      visit(row, Math.max(start - row * BLOCK, 0), Math.min(stop - row * BLOCK, BLOCK));
    }
  }
}

/** The same for all the ground inside a box, in subcells from the board's corner. */
function eachSpanInside(ground: Ground, box: Box, visit: SpanVisitor): void {
  const [left, right] = [Math.floor(box.x * SUBCELLS), Math.ceil((box.x + box.width) * SUBCELLS)];
  const [top, bottom] = [Math.floor(box.y * SUBCELLS), Math.ceil((box.y + box.height) * SUBCELLS)];
  for (const [name, runs] of Object.entries(ground)) {
    const { x, y } = blockCorner(name);
    if (!overlaps(box, { x: x / SUBCELLS, y: y / SUBCELLS, width: BLOCK_CELLS, height: BLOCK_CELLS }))
      continue;
    eachSpan(runs, (row, from, to) => {
      const [start, stop] = [Math.max(x + from, left), Math.min(x + to, right)];
      if (y + row >= top && y + row < bottom && start < stop) visit(y + row, start, stop);
    });
  }
}

export function includes(ground: Ground, { x, y }: Point): boolean {
  const runs = ground[`${Math.floor(x / BLOCK_CELLS)},${Math.floor(y / BLOCK_CELLS)}`] ?? "";
  const place = (Math.floor(y * SUBCELLS) % BLOCK) * BLOCK + (Math.floor(x * SUBCELLS) % BLOCK);
  return stretchesOf(runs).some(([start, stop]) => start <= place && place < stop);
}

function mergedRuns(one: Runs, other: Runs): Runs {
  const edges: number[] = [];
  for (const [start, stop] of [...stretchesOf(one), ...stretchesOf(other)].sort((a, b) => a[0] - b[0])) {
    const last = edges.at(-1) ?? -1;
    if (start > last) edges.push(start, stop);
    else edges[edges.length - 1] = Math.max(last, stop);
  }
  return String.fromCharCode(...edges.map((edge, index) => edge - (edges[index - 1] ?? 0)));
}

/** All that is in any of `grounds`. */
export function merged(grounds: readonly Ground[]): Ground {
  const all: Record<string, Runs> = {};
  for (const [name, runs] of grounds.flatMap((each) => Object.entries(each))) {
    const known = all[name];
    all[name] = known ? mergedRuns(known, runs) : runs;
  }
  return all;
}

/** A checksum of the ground inside `box`; 0 where there is none. */
export function checksumInside(ground: Ground, box: Box): number {
  let sum = 0;
  eachSpanInside(ground, box, (...span) => {
    const hash = span.reduce((mixed, part) => Math.imul(mixed ^ (mixed >>> 15) ^ part, 0x2c1b3c6d), 1 << 20);
    sum += (hash >>> 0) + 1;
  });
  return sum;
}

/** The box that just holds the ground inside `box`; null if there is none. */
export function extentInside(ground: Ground, box: Box): Box | null {
  let [left, top, right, bottom] = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY, 0, 0];
  eachSpanInside(ground, box, (row, start, stop) => {
    [left, right] = [Math.min(left, start), Math.max(right, stop)];
    [top, bottom] = [Math.min(top, row), Math.max(bottom, row + 1)];
  });
  const inCells = (x: number, y: number) => times({ x, y }, 1 / SUBCELLS);
  return right > 0 ? boxBetween(inCells(left, top), inCells(right, bottom)) : null;
}
