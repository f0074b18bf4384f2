/** Where the end of a wall or a door goes when it is drawn near a grid and other walls. */

import { cellCentre, type Grid, isHex, snapToHalves } from "./grid";
import { bearing, clamp, distance, distanceToSegment, nearestOnSegment, offsetBy, type Point } from "./plane";
import type { Segment } from "./walls";

/** In cells. A wall this near to a line lies along it, for the server too. */
export const ALONG = 0.01;
/** In cells, how near a corner of the squares must be to win over the middle of an edge or a square. */
const CORNER_PULL = 0.33;
/** A click on a shorter piece of wall makes a door of all of it. */
const WHOLE_DOOR = 1.5;

/** The one of `things` with the least `gap`, if that is at most `most`. */
export function nearest<T>(things: readonly T[], gap: (thing: T) => number, most: number): T | undefined {
  let found: T | undefined;
  for (const thing of things) {
    if (gap(thing) <= (found === undefined ? most : gap(found))) found = thing;
  }
  return found;
}

export const segmentAt = (point: Point, segments: readonly Segment[], slack: number) =>
  nearest(segments, (each) => distanceToSegment(point, ...each), slack);

export const endAt = (point: Point, segments: readonly Segment[], slack: number) =>
  nearest(segments.flat(), (end) => distance(point, end), slack);

/** The corners of the cell that a point is in, in order. Without a grid, that cell is a square. */
function cornersAround(point: Point, board: Grid): Point[] {
  if (isHex(board.grid)) {
    const centre = cellCentre(point, board);
    const hours = board.grid === "hex" ? [1, 3, 5, 7, 9, 11] : [0, 2, 4, 6, 8, 10];
    return hours.map((hour) => offsetBy(centre, (hour * Math.PI) / 6, 1 / Math.sqrt(3)));
  }
  const [x, y] = [Math.floor(point.x), Math.floor(point.y)];
  return [0, 1, 3, 2].map((corner) => ({ x: x + (corner & 1), y: y + (corner >> 1) }));
}

export function onGrid(point: Point, board: Grid): Point {
  if (board.grid === "none") return point;
  const pull = isHex(board.grid) ? 1 : CORNER_PULL;
  const gap = ({ x, y }: Point) =>
    isHex(board.grid) ? distance(point, { x, y }) : Math.max(Math.abs(x - point.x), Math.abs(y - point.y));
  return nearest(cornersAround(point, board), gap, pull) ?? snapToHalves(point, board);
}

/** The end of a wall comes first, then the wall itself, and then the grid. So no gap is left for sight to leak through. */
export function snapped(point: Point, segments: readonly Segment[], slack: number, board: Grid): Point {
  const [end, wall, gridPoint] = [
    endAt(point, segments, slack),
    segmentAt(point, segments, slack),
    onGrid(point, board),
  ];
  if (end) return end;
  const isOnWall = wall && distanceToSegment(gridPoint, ...wall) < ALONG;
  return wall ? nearestOnSegment(isOnWall ? gridPoint : point, ...wall) : gridPoint;
}

/** The door that a click stands for: one cell of the wall under it, or else the nearest edge of a cell. */
export function doorwayAt(point: Point, segments: readonly Segment[], slack: number, board: Grid): Segment {
  const corners = cornersAround(point, board);
  const edges = corners.map((corner, index): Segment => [corner, corners.at(index - 1) ?? corner]);
  const edge = segmentAt(point, edges, Number.POSITIVE_INFINITY) ?? [point, point];
  const wall = segmentAt(point, segments, slack);
  if (!wall || edge.every((end) => distanceToSegment(end, ...wall) < ALONG)) return edge;
  const length = distance(...wall);
  if (length < WHOLE_DOOR) return wall;
  const start = clamp(distance(wall[0], nearestOnSegment(point, ...wall)) - 0.5, 0, length - 1);
  const along = (cells: number) => offsetBy(wall[0], bearing(...wall), cells);
  return [along(start), along(start + 1)];
}
