/** The outlines of drawings and area templates. */

import {
  bearing,
  boxBetween,
  contains,
  distance,
  distanceToSegment,
  legs,
  offsetBy,
  type Point,
} from "./plane";

export type Shape = "line" | "rectangle" | "circle" | "cone";

export const MAX_POINTS = 500;
const LARGE_CELLS = 10;
/** Half the angle of a cone that is as wide at its end as it is long. */
export const CONE_HALF_ANGLE = Math.atan(0.5);

/** The pieces of a line that fog has cut. Each of `breaks` is the index of a point that starts one. */
export const piecesOf = (points: readonly Point[], breaks: readonly number[] = []) =>
  [0, ...breaks].map((start, index) => points.slice(start, breaks[index]));

/** Whether `point` is inside an area, or within `slack` of a line. */
export function touches(shape: Shape, points: readonly Point[], point: Point, slack: number): boolean {
  const [origin, edge] = points;
  if (!origin || !edge) return false;
  if (shape === "line") return legs(points).some(([a, b]) => distanceToSegment(point, a, b) <= slack);
  if (shape === "rectangle") return contains(boxBetween(origin, edge), point);
  const reach = distance(origin, point);
  if (reach > distance(origin, edge) + slack) return false;
  const onAxis = offsetBy(origin, bearing(origin, edge), reach);
  return shape === "circle" || distance(point, onAxis) <= 2 * reach * Math.sin(CONE_HALF_ANGLE / 2) + slack;
}

/** Whether a press at `point` takes hold of the shape. A large area is held by its rim, so that the ground in it is free. */
export function holds(shape: Shape, points: readonly Point[], point: Point, slack: number): boolean {
  const [origin = point, edge = point] = points;
  const nearby = [0, 1, 2, 3].map((quarter) => offsetBy(point, (quarter * Math.PI) / 2, slack));
  const touching = nearby.filter((each) => touches(shape, points, each, shape === "line" ? slack : 0)).length;
  return touching > 0 && (shape === "line" || touching < 4 || distance(origin, edge) <= LARGE_CELLS);
}

/** The shape as the data of an SVG path. */
export function outlineOf(shape: Shape, points: readonly Point[]): string {
  const pair = ({ x, y }: Point) => `${x} ${y}`;
  const [origin, edge] = points;
  if (shape === "line" || !origin || !edge) return `M${points.map(pair).join("L")}`;
  if (shape === "rectangle") return `M${pair(origin)}H${edge.x}V${edge.y}H${origin.x}z`;
  const [reach, axis] = [distance(origin, edge), bearing(origin, edge)];
  const rim = (turn: number) => pair(offsetBy(origin, axis + turn, reach));
  const arcTo = (turn: number) => `A${reach} ${reach} 0 0 1 ${rim(turn)}`;
  if (shape === "circle") return `M${rim(0)}${arcTo(Math.PI)}${arcTo(0)}`;
  return `M${pair(origin)}L${rim(-CONE_HALF_ANGLE)}${arcTo(CONE_HALF_ANGLE)}z`;
}

/** At most `MAX_POINTS` of a long scribble, evenly taken, with both its ends. */
export function thinned(points: readonly Point[]): Point[] {
  const every = Math.ceil(points.length / (MAX_POINTS - 1));
  return points.filter((_, index) => index % every === 0 || index === points.length - 1);
}

/** The line through as few of its points as keep it within `tolerance` of all (Douglas and Peucker's method). */
export function simplified(points: readonly Point[], tolerance: number): Point[] {
  const at = (index: number) => points[index] as Point;
  const kept = points.slice(0, 1);
  const stops = points.length > 1 ? [points.length - 1] : [];
  for (let start = 0; stops.length > 0; ) {
    const stop = stops.at(-1) ?? 0;
    let [farthest, most] = [0, tolerance];
    for (let index = start + 1; index < stop; index++) {
      const gap = distanceToSegment(at(index), at(start), at(stop));
      if (gap > most) [farthest, most] = [index, gap];
    }
    if (farthest) {
      stops.push(farthest);
    } else {
      kept.push(at(stop));
      start = stops.pop() ?? 0;
    }
  }
  return kept;
}
