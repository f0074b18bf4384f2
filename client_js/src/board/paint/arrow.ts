/** The arrow of a declared attack. */
import {
  bearing,
  between,
  boxBetween,
  clamp,
  distance,
  grown,
  offsetBy,
  type Point,
} from "../../geometry/plane";
import { COLOUR, type Pen } from "../canvas/pen";
import type { Sprite } from "../canvas/sprites";

export interface End extends Point {
  readonly radius: number;
}

/** It keeps to its right, so that two who attack each other get two arrows. */
export function arrowSprite(from: End, to: End, colour: string, bold: boolean): Sprite {
  const heading = bearing(from, to);
  const head = clamp(Math.min(from.radius, to.radius) * 0.5, 6, 15);
  const right = heading + Math.PI / 2;
  const length = distance(from, to);
  // Between neighbours there is no gap to cross, so the arrow lies over their rims, and beside the names.
  const overlap = Math.max(2.2 * head - (length - from.radius - to.radius), 0) / 2;
  const upright = overlap > 0 ? Math.sin(heading) ** 4 : 0;
  const aside = Math.max(head * 0.6, upright * Math.min(from.radius, to.radius) * 0.95);
  const tail = offsetBy(offsetBy(from, heading, from.radius - overlap), right, aside);
  const tip = offsetBy(offsetBy(to, heading, overlap - to.radius), right, aside);
  const bend = offsetBy(between(tail, tip, 0.5), right, Math.min(distance(tail, tip) * 0.08, 30));
  const arrival = bearing(bend, tip);
  const neck = offsetBy(tip, arrival, -head * 0.7);
  const paint = (pen: Pen) => {
    const { ctx } = pen;
    ctx.globalAlpha = bold ? 1 : 0.8;
    pen.path([tail]);
    ctx.quadraticCurveTo(bend.x, bend.y, neck.x, neck.y);
    pen.edged(colour, bold ? 4 : 2.5);
    ctx.globalAlpha = 1;
    pen.path([tip, offsetBy(tip, arrival + 2.65, head), neck, offsetBy(tip, arrival - 2.65, head), tip]);
    pen.stroke(COLOUR.night, 3).fill(colour);
  };
  return {
    bounds: grown(boxBetween(tail, tip), head + Math.min(length * 0.04, 15)),

    paint,
  };
}
