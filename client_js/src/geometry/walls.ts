/** Walls come in groups, each as `x1, y1, x2, y2` of one segment after another. */

import { type Box, boxBetween, grown, minus, overlaps, type Point, pointOf, union } from "./plane";

/** In cells, the farthest that a light carries. */
export const MAX_RANGE = 200;

export type Segment = readonly [Point, Point];
export type Walls = Readonly<Record<string, readonly number[]>>;

export interface WallGroup {
  readonly segments: readonly Segment[];
  readonly box: Box;
}

export const segmentOf = (ends: readonly (readonly number[])[]): Segment => [
  pointOf(ends[0] ?? []),
  pointOf(ends[1] ?? []),
];

/** It has some width even if the segment is level or upright. */
export const boxAround = (segment: Segment) => grown(boxBetween(...segment), 0.01);

const groups = new WeakMap<readonly number[], WallGroup>();

function groupOf(numbers: readonly number[]): WallGroup {
  let group = groups.get(numbers);
  if (!group) {
    const segments = Array.from({ length: numbers.length / 4 }, (_, index) =>
      segmentOf([0, 2].map((end) => numbers.slice(4 * index + end, 4 * index + end + 2))),
    );
    group = { segments, box: segments.map(boxAround).reduce(union) };
    groups.set(numbers, group);
  }
  return group;
}

/** A group that has not changed is the same object as before. */
export const groupsNear = (walls: Walls, box: Box) =>
  Object.values(walls)
    .map(groupOf)
    .filter((group) => overlaps(group.box, box));

export const segmentsNear = (walls: Walls, box: Box) =>
  groupsNear(walls, box).flatMap(({ segments }) => segments.filter((each) => overlaps(boxAround(each), box)));

/** Positive on one side of the segment's line, and negative on the other. */
function sideOf([from, to]: Segment, point: Point): number {
  const [along, towards] = [minus(to, from), minus(point, from)];
  return along.x * towards.y - along.y * towards.x;
}

/** Whether a step passes through a wall or ends on it. One that starts on the wall does not. */
export function crosses(step: Segment, wall: Segment): boolean {
  const [before, after] = [sideOf(wall, step[0]), sideOf(wall, step[1])];
  return before !== 0 && before * after <= 0 && sideOf(step, wall[0]) * sideOf(step, wall[1]) <= 0;
}
