/** What the wall tool shows: corners, lights, and what is about to be drawn or erased. */
import { around, distance, grown, overlaps, type Point } from "../../geometry/plane";
import { lengthInWords } from "../../geometry/ruler";
import { groupsNear, type Segment } from "../../geometry/walls";
import { board } from "../../session";
import { COLOUR, type Pen } from "../canvas/pen";
import { lights } from "../model/wallEdits";
import { EDITING_COLOUR } from "./walls";

/** With more segments than this on the screen, the dots on their ends would hide them. */
const MOST_DOTTED = 600;
const MOST_RANGES = 30;
const FLAME = new Path2D("M0-.6C.6 0 .45 .55 0 .55C-.45 .55-.5 .05-.2-.15C-.1 0 .05-.15 0-.6Z");

export function paintSpot(pen: Pen, point: Point, colour = COLOUR.bright): void {
  pen.circle(pen.pixel(point), 5).fill(colour).stroke(COLOUR.night, 2);
}

export function paintLine(pen: Pen, points: readonly Point[], colour = COLOUR.bright, width = 3): void {
  pen.path(points.map((point) => pen.pixel(point))).edged(colour, width);
}

export function paintMeasured(pen: Pen, segment: Segment, width?: number): void {
  paintLine(pen, segment, COLOUR.bright, width);
  for (const end of segment) paintSpot(pen, end);
  const [{ x, y }, cells] = [pen.pixel(segment[1]), distance(...segment)];
  if (cells > 0) pen.tag(lengthInWords(cells, board.value), { x, y: y - 28 }, COLOUR.bright);
}

/** A `range` of 0 paints only the flame. */
export function paintLight(pen: Pen, at: Point, range: number, colour = COLOUR.gold): void {
  pen.circle(pen.pixel(at), range * pen.zoom).stroke(`${colour}a0`, 1);
  pen.at(pen.pixel(at), 11, () => {
    pen.circle({ x: 0, y: 0 }, 1).fill(COLOUR.plate).stroke(colour, 0.12);
    pen.ctx.fillStyle = colour;
    pen.ctx.fill(FLAME);
  });
}

export function paintCornersAndLights(pen: Pen): void {
  const segments = groupsNear(board.value.walls, grown(pen.visible, 1)).flatMap((group) => group.segments);
  pen.ctx.fillStyle = EDITING_COLOUR;
  const dotted = segments.length > MOST_DOTTED ? [] : segments;
  for (const end of dotted.filter((each) => distance(...each) * pen.zoom > 8).flat()) {
    const { x, y } = pen.pixel(end);
    pen.ctx.fillRect(x - 2.5, y - 2.5, 5, 5);
  }
  const shown = lights().filter(({ at, range }) => overlaps(around(at, range + 1), pen.visible));
  for (const { at, range } of shown) paintLight(pen, at, shown.length > MOST_RANGES ? 0 : range);
}
