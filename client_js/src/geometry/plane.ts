/** Points and boxes. They are in cells unless a name says pixels. */

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

export const pointOf = (pair: readonly number[]): Point => ({ x: pair[0] ?? 0, y: pair[1] ?? 0 });

export const MAX_CELLS = 2000;

/** The point as it is sent to the server: within the largest board, to a thousandth of a cell. */
export const pairOf = ({ x, y }: Point): [number, number] => [thousandths(x), thousandths(y)];

// Adding 0 turns -0 into 0, which MessagePack would send as a float.
const thousandths = (value: number) => Math.round(clamp(value, -MAX_CELLS, MAX_CELLS) * 1000) / 1000 + 0;

export const plus = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y });
export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
export const times = (a: Point, factor: number): Point => ({ x: a.x * factor, y: a.y * factor });
export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
export const samePoint = (a: Point, b: Point) => a.x === b.x && a.y === b.y;
export const between = (a: Point, b: Point, share: number) => plus(a, times(minus(b, a), share));
export const bearing = (from: Point, to: Point) => Math.atan2(to.y - from.y, to.x - from.x);
export const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

export const offsetBy = (from: Point, radians: number, length: number): Point => ({
  x: from.x + Math.cos(radians) * length,
  y: from.y + Math.sin(radians) * length,
});

export const middleOf = (box: Box): Point => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

export const boxBetween = (a: Point, b: Point): Box => ({
  x: Math.min(a.x, b.x),
  y: Math.min(a.y, b.y),
  width: Math.abs(a.x - b.x),
  height: Math.abs(a.y - b.y),
});

export const grown = (box: Box, margin: number): Box => ({
  x: box.x - margin,
  y: box.y - margin,
  width: box.width + 2 * margin,
  height: box.height + 2 * margin,
});

export const around = (point: Point, radius: number): Box => grown({ ...point, width: 0, height: 0 }, radius);

export const contains = (box: Box, { x, y }: Point) =>
  x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;

export const overlaps = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

export function union(a: Box, b: Box): Box {
  return boxBetween(
    { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y) },
    { x: Math.max(a.x + a.width, b.x + b.width), y: Math.max(a.y + a.height, b.y + b.height) },
  );
}

export function nearestOnSegment(point: Point, a: Point, b: Point): Point {
  const along = minus(b, a);
  const share = ((point.x - a.x) * along.x + (point.y - a.y) * along.y) / (along.x ** 2 + along.y ** 2 || 1);
  return between(a, b, clamp(share, 0, 1));
}

export const distanceToSegment = (point: Point, a: Point, b: Point) =>
  distance(point, nearestOnSegment(point, a, b));

/** Each point with the one after it. */
export const legs = (points: readonly Point[]): [Point, Point][] =>
  points.slice(1).map((point, index) => [points[index] ?? point, point]);
