/** The outlines of ground and fog. Stairs of subcells become straight lines, and true corners stay sharp. */

import type { Rectangle } from "./fog";
import { blockCorner, eachSpan, type Ground, type Runs, SUBCELLS } from "./ground";
import { between, distance, minus, type Point, times } from "./plane";
import { simplified } from "./shapes";

/** A corner is the number `row * STRIDE + column`, in subcells, so that corners sort row by row. */
const STRIDE = 2 ** 15;
/** In subcells, how far a straight line may stray from the middles of the stairs that it stands for. */
const TOLERANCE = 0.49;

function cornersOfBox(left: number, top: number, right: number, bottom: number): number[] {
  return [top * STRIDE + left, top * STRIDE + right, bottom * STRIDE + left, bottom * STRIDE + right];
}

/** Where two boxes meet, their corners cancel. Those that are left, in order, are the corners of the whole. */
function uncancelled(corners: readonly number[]): number[] {
  const left: number[] = [];
  for (const corner of Int32Array.from(corners).sort()) {
    if (left.at(-1) === corner) left.pop();
    else left.push(corner);
  }
  return left;
}

// Most blocks stay as they are from one move to the next. The cache starts afresh when it is full.
const BLOCKS_KEPT = 8192;
const blockCorners = new Map<Runs, number[]>();

function cornersOfBlock(runs: Runs): number[] {
  let corners = blockCorners.get(runs);
  if (!corners) {
    const all: number[] = [];
    eachSpan(runs, (row, start, stop) => all.push(...cornersOfBox(start, row, stop, row + 1)));
    corners = uncancelled(all);
    if (blockCorners.size >= BLOCKS_KEPT) blockCorners.clear();
    blockCorners.set(runs, corners);
  }
  return corners;
}

/** In each row and each column, an edge joins the first corner to the second, the third to the fourth, and so on. */
function loopsThrough(corners: readonly number[]): Point[][] {
  const partners = new Int32Array(corners.length);
  const unpaired = new Int32Array(STRIDE).fill(-1);
  corners.forEach((corner, index) => {
    const above = unpaired[corner % STRIDE] ?? -1;
    unpaired[corner % STRIDE] = above < 0 ? index : -1;
    if (above < 0) return;
    partners[index] = above;
    partners[above] = index;
  });
  const isWalked = new Uint8Array(corners.length);
  const loops: Point[][] = [];
  for (let first = 0; first < corners.length; first++) {
    const loop: Point[] = [];
    for (let index = first; !isWalked[index]; index = partners[index ^ 1] ?? first) {
      for (const each of [index, index ^ 1]) {
        const corner = corners[each] ?? 0;
        isWalked[each] = 1;
        loop.push({ x: corner % STRIDE, y: Math.floor(corner / STRIDE) });
      }
    }
    if (loop.length > 0) loops.push(loop);
  }
  return loops;
}

/** Of a stair only the middle is kept. The loop ends where it began. */
function smoothed(loop: readonly Point[]): Point[] {
  const at = (index: number) => loop.at(index % loop.length) as Point;
  const lengthAt = (index: number) => distance(at(index), at(index + 1));
  // An edge of one subcell is a stair, unless it is the tip of a thin strip, after which the outline turns back.
  const isStair = (index: number) => {
    const [before, after] = [minus(at(index), at(index - 1)), minus(at(index + 2), at(index + 1))];
    return lengthAt(index) === 1 && before.x * after.x + before.y * after.y > 0;
  };
  const points: Point[] = [];
  for (const [index, from] of loop.entries()) {
    const [to, length] = [at(index + 1), lengthAt(index)];
    if (isStair(index)) {
      points.push(between(from, to, 0.5));
      continue;
    }
    // An edge that is far longer than those between the stairs beside it is a straight wall, and must not tilt.
    const isWallBeside = (other: number) => length > 2 * lengthAt(other) + 2;
    if (isStair(index - 1) && isWallBeside(index - 2)) points.push(between(from, to, 0.5 / length));
    if (!isStair(index + 1)) points.push(to);
    else if (isWallBeside(index + 2)) points.push(between(to, from, 0.5 / length));
  }
  return simplified([...points, ...points.slice(0, 1)], TOLERANCE);
}

/** Closed lines in cells, to be filled by the even-odd rule. The `rectangles` of cells must not overlap the ground. */
export function outlinesOf(ground: Ground, rectangles: readonly Rectangle[] = []): Point[][] {
  const corners = rectangles.flatMap(([x, y, width, height]) =>
    cornersOfBox(x * SUBCELLS, y * SUBCELLS, (x + width) * SUBCELLS, (y + height) * SUBCELLS),
  );
  for (const [name, runs] of Object.entries(ground)) {
    const { x, y } = blockCorner(name);
    for (const corner of cornersOfBlock(runs)) corners.push(corner + y * STRIDE + x);
  }
  return loopsThrough(uncancelled(corners)).map((loop) =>
    smoothed(loop).map((point) => times(point, 1 / SUBCELLS)),
  );
}
