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

/** At most `MAX_POINTS` of a long scribble, evenly taken, with both its ends. */
export function thinned(points: readonly Point[]): Point[] {
  const every = Math.ceil(points.length / (MAX_POINTS - 1));
  return points.filter((_, index) => index % every === 0 || index === points.length - 1);
}
