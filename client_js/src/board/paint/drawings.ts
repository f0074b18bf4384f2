/** Drawings, area templates and rulers. */

import {
  bearing,
  between,
  boxBetween,
  clamp,
  contains,
  distance,
  grown,
  type Point,
} from "../../geometry/plane";
import { countedLength, lengthInWords } from "../../geometry/ruler";
import { CONE_HALF_ANGLE, piecesOf, type Shape } from "../../geometry/shapes";
import { board } from "../../session";
import { COLOUR, type Pen } from "../canvas/pen";

export interface Figure {
  readonly shape: Shape;
  readonly points: readonly Point[];
  readonly colour: string;
  readonly label?: string;
  readonly breaks?: readonly number[] | undefined;
  readonly hidden?: boolean | undefined;
}

function sizeInWords(shape: Shape, origin: Point, edge: Point): string {
  const words = (cells: number) => lengthInWords(cells, board.value);
  const { width, height } = boxBetween(origin, edge);
  return shape === "rectangle" ? `${words(width)} × ${words(height)}` : words(distance(origin, edge));
}

export function paintDrawing(pen: Pen, { shape, points, colour, label, breaks, hidden }: Figure): void {
  const dash = hidden ? [4, 9] : undefined;
  const [origin, edge] = points;
  if (!origin || !edge) return;
  const [from, to] = [pen.pixel(origin), pen.pixel(edge)];
  const reach = distance(from, to);
  if (shape === "line") {
    for (const piece of piecesOf(points, breaks))
      pen.path(piece.map((point) => pen.pixel(point))).edged(colour, clamp(pen.zoom / 16, 1.5, 8), dash);
  } else {
    if (shape === "rectangle") pen.rounded(boxBetween(from, to), 2);
    else if (shape === "circle") pen.circle(from, reach);
    else {
      const axis = bearing(from, to);
      pen.path([from]).ctx.arc(from.x, from.y, reach, axis - CONE_HALF_ANGLE, axis + CONE_HALF_ANGLE);
      pen.ctx.closePath();
    }
    pen.fill(`${colour}30`).edged(colour, 2, dash);
  }
  const text = hidden
    ? `${label ?? ""} (hidden)`.trim()
    : label || (shape !== "line" && reach > 50 && sizeInWords(shape, origin, edge));
  const middle = between(origin, edge, shape === "rectangle" ? 0.5 : 0.65);
  if (text && contains(pen.visible, middle)) pen.tag(text, pen.pixel(middle), colour);
}

export function paintRuler(pen: Pen, points: readonly Point[], by?: string): void {
  const end = points.at(-1);
  if (!end) return;
  const colour = by ? COLOUR.past : COLOUR.bright;
  const pixels = points.map((point) => pen.pixel(point));
  pen.path(pixels).edged(colour, 2.5, [2, 7]);
  for (const pixel of pixels) pen.circle(pixel, 4.5).fill(colour).stroke(COLOUR.night, 1.5);
  if (points.length < 2 || !contains(grown(pen.visible, 1), end)) return;
  const length = lengthInWords(countedLength(points, board.value), board.value);
  const { x, y } = pen.pixel(end);
  pen.tag(by ? `${by}: ${length}` : length, { x, y: y - 26 }, colour);
}
