/** One token: its rim, face and marks. */

import { around, clamp, offsetBy, type Point } from "../../geometry/plane";
import type { CombatantView } from "../../session";
import { initials } from "../../session";
import { memoize } from "../canvas/memoize";
import { COLOUR, displayFont, font, type Pen } from "../canvas/pen";
import type { Sprite } from "../canvas/sprites";

/** A token as it is on the screen in this frame. */
export interface Piece extends Point {
  readonly id: string;
  readonly combatant: CombatantView;
  readonly radius: number;
  readonly colour: string;
  /** The side's place among the sides, which picks the shape of the rim. */
  readonly rank: number;
  readonly picture: HTMLImageElement | undefined;
  readonly facing: number | null;
  /** How far above or below the floor it is, in words; empty on the floor. */
  readonly height: string;
  readonly ring: "selected" | "target" | "hovered" | null;
  readonly acting: boolean;
  readonly declared: boolean;
  readonly lifted: boolean;
  /** This viewer plays it. */
  readonly mine: boolean;
  /** Its declared feat is still to come. */
  readonly featPending: boolean;
}

export const radiusOf = (size: number, zoom: number) => Math.max(size * zoom * 0.44, 3);

const ORIGIN = { x: 0, y: 0 };

function outline(corners: number, reach: (corner: number) => number, turn = 0): Path2D {
  const path = new Path2D();
  for (let corner = 0; corner < corners; corner++) {
    const { x, y } = offsetBy(ORIGIN, ((corner + turn) / corners - 0.25) * 2 * Math.PI, reach(corner));
    path.lineTo(x, y);
  }
  path.closePath();
  return path;
}

/** Sides differ in shape as well as in colour: round, spiked, six-sided, toothed and so on. */
const RIMS = [
  new Path2D("M1 0A1 1 0 0 0 -1 0A1 1 0 0 0 1 0Z"),
  outline(28, (corner) => (corner % 2 ? 0.93 : 1.09)),
  outline(6, () => 1.1),
  outline(32, (corner) => (corner % 4 < 2 ? 1.06 : 0.91)),
  outline(8, () => 1.06, 0.5),
  outline(10, (corner) => (corner % 2 ? 0.93 : 1.16)),
  outline(72, (corner) => 0.92 + 0.16 * Math.abs(Math.sin((corner * Math.PI) / 9))),
  outline(5, () => 1.14),
];

/** Light from above, for a shape of radius 1. One gradient serves every canvas. */
let sheen: CanvasGradient | undefined;

function sheenOn(ctx: CanvasRenderingContext2D): CanvasGradient {
  if (!sheen) {
    sheen = ctx.createLinearGradient(-0.4, -1, 0.4, 1);
    sheen.addColorStop(0, "#ffffff4d");
    sheen.addColorStop(0.45, "#80808000");
    sheen.addColorStop(1, "#00000066");
  }
  return sheen;
}

const MARKS = {
  declared: new Path2D("M-.5 0L-.12 .38L.5-.36"),
  hidden: new Path2D("M-.62 0Q0-.7 .62 0Q0 .7-.62 0M-.48 .48L.48-.48"),
  unseen: new Path2D("M-.5-.36H.3M-.3 0H.55M-.5 .36H.3"),
};
const CROSS = new Path2D("M-.5-.5L.5 .5M.5-.5L-.5 .5");
const BEAK = new Path2D("M0-1.36L.3-.93Q0-1.02-.3-.93Z");

function paintMark(pen: Pen, piece: Piece, mark: keyof typeof MARKS, radians: number, colour: string): void {
  pen.at(offsetBy(piece, radians, piece.radius), clamp(piece.radius * 0.3, 5, 11), () => {
    pen.circle(ORIGIN, 1).fill(colour).stroke(COLOUR.night, 0.2);
    pen.ctx.lineWidth = mark === "declared" ? 0.3 : 0.19;
    pen.ctx.stroke(MARKS[mark]);
  });
}

const lettersFor = memoize(initials);

function paintFace(pen: Pen, { combatant, picture, radius, x, y }: Piece, colour: string): void {
  const { ctx } = pen;
  const inner = radius * 0.8;
  pen.circle({ x, y }, inner).fill(COLOUR.night);
  if (picture) {
    ctx.save();
    ctx.clip();
    ctx.drawImage(picture, x - inner, y - inner, 2 * inner, 2 * inner);
    ctx.restore();
    if (combatant.out) pen.fill("#0d0f1699");
    return;
  }
  pen.fill(`${colour}47`).stroke("#00000080", 1);
  if (radius < 8) return;

  ctx.font = displayFont(Math.round(radius * 0.7));
  ctx.fillStyle = combatant.out ? COLOUR.muted : COLOUR.text;
  ctx.fillText(lettersFor(combatant.name), x, y - radius * 0.06, inner * 1.7);
}

function paintRing(pen: Pen, piece: Piece): void {
  const reach = piece.radius * 1.1 + 3;
  if (piece.acting)
    pen
      .circle(piece, reach + 1)
      .stroke(`${COLOUR.gold}40`, 12)
      .stroke(COLOUR.bright, 3);
  if (piece.ring === "selected") pen.circle(piece, reach + (piece.acting ? 4 : 0)).edged("#ffffff", 2);
  if (piece.ring === "hovered") pen.circle(piece, reach).stroke("#ffffff80", 2);
  if (piece.ring === "target") pen.circle(piece, reach).edged(COLOUR.harm, 3, [reach * 1.07, reach * 0.5]);
}

/** It lies on the rim's right, and is no wider than the token. */
function paintHeight(pen: Pen, { x, y, radius, height }: Piece): void {
  const { ctx } = pen;
  const textPx = clamp(radius * 0.42, 8, 13);
  ctx.font = font(textPx, 700);
  const width = Math.min(ctx.measureText(height).width + 6, radius * 2);
  const left = x + radius * 1.38 - width;
  pen.rounded({ x: left, y: y - radius * 0.5 - textPx * 0.6, width, height: textPx * 1.2 }, textPx);
  pen.stroke(COLOUR.night, 2).fill(COLOUR.past);
  ctx.fillStyle = COLOUR.night;
  ctx.fillText(height, left + width / 2, y - radius * 0.5 + 0.5, width - 4);
}

function paintToken(pen: Pen, piece: Piece): void {
  const { ctx } = pen;
  const { combatant, radius, facing } = piece;
  const colour = combatant.out ? "#666b7a" : piece.colour;
  const rim = RIMS[piece.rank % RIMS.length] ?? new Path2D();
  paintRing(pen, piece);
  pen
    .circle({ x: piece.x, y: piece.y + radius * (piece.lifted ? 0.24 : 0.1) }, radius * 1.04)
    .fill("#00000059");
  pen.at(piece, radius, () => {
    ctx.globalAlpha = combatant.concealed ? 0.55 : 1;
    ctx.fillStyle = colour;
    ctx.strokeStyle = COLOUR.night;
    ctx.lineWidth = 2.5 / radius;
    ctx.stroke(rim);
    ctx.fill(rim);
    ctx.fillStyle = sheenOn(ctx);
    ctx.fill(rim);
    if (facing === null) return;
    ctx.rotate((facing * Math.PI) / 180);
    ctx.fillStyle = COLOUR.text;
    ctx.stroke(BEAK);
    ctx.fill(BEAK);
  });
  paintFace(pen, piece, colour);
  if (combatant.out) {
    pen.at(piece, radius, () => {
      ctx.strokeStyle = "#e2574ccc";
      ctx.lineWidth = 0.16;
      ctx.stroke(CROSS);
    });
  }
  // Conditions take the top of the token.
  const high = (combatant.conditions.length > 0 ? 0.04 : 0.24) * Math.PI;
  if (combatant.concealed) {
    pen.circle(piece, radius * 0.8).stroke(COLOUR.secret, 2, [3, 5]);
    paintMark(pen, piece, combatant.hidden ? "hidden" : "unseen", high - Math.PI, COLOUR.secret);
  }
  if (piece.height && radius >= 8) paintHeight(pen, piece);
  if (piece.declared) paintMark(pen, piece, "declared", -high, COLOUR.heal);
}

export function tokenSprite(piece: Piece): Sprite {
  return {
    bounds: around(piece, piece.radius * 1.38 + (piece.acting || piece.ring ? 12 : 5)),

    paint: (pen) => paintToken(pen, piece),
  };
}
