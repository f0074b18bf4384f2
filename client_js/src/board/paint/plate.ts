/** What is written on a token: its name, health and conditions. */

import { clamp } from "../../geometry/plane";
import type { CombatantView, Health } from "../../session";
import { memoize } from "../canvas/memoize";
import { COLOUR, font, type Pen } from "../canvas/pen";
import type { Sprite } from "../canvas/sprites";
import type { Piece } from "./token";

/** The widest plate, and the narrowest that still holds a name, in heights of its letters. */
const WIDEST_EM = 11;
const NARROWEST_EM = 2.6;
/** Letters are squeezed by this much before a name is cut short. */
const SQUEEZE = 1.25;
/** A plate leaves this much below a token's middle uncovered. */
const FACE_PX = 11;

const HEALTH: Record<Health, { colour: string; pips: number }> = {
  unhurt: { colour: COLOUR.heal, pips: 4 },
  hurt: { colour: "#f0c75e", pips: 3 },
  "badly hurt": { colour: "#ffa45e", pips: 2 },
  "near collapse": { colour: COLOUR.harm, pips: 1 },
  out: { colour: COLOUR.muted, pips: 0 },
};

/** How far a plate may reach to each side of its piece's middle. */
export interface Room {
  left: number;
  right: number;
}

/** Neighbours share the gap between them, so a name leans towards the side that is free. */
export function roomFor(pieces: readonly Piece[], textPx: number): Room[] {
  const [half, height] = [(WIDEST_EM * textPx) / 2, 2 * textPx + FACE_PX];
  const rooms = pieces.map((piece) => ({ piece, y: piece.y + piece.radius, left: half, right: half }));
  const downwards = rooms.toSorted((a, b) => a.y - b.y);
  downwards.forEach((upper, index) => {
    for (let next = index + 1; next < downwards.length; next++) {
      const lower = downwards[next];
      if (!lower || lower.y - upper.y >= height) break;
      // One that is carried past, or stands on, another does not squeeze it.
      if (upper.piece.lifted || lower.piece.lifted) continue;
      const across = lower.piece.x - upper.piece.x;
      if (Math.abs(across) > upper.piece.radius) {
        const share = Math.round(Math.abs(across) / 2) - 1;
        const [first, second] = across > 0 ? [upper, lower] : [lower, upper];
        first.right = Math.min(first.right, share);
        second.left = Math.min(second.left, share);
      } else if (lower.piece.y - upper.piece.y > upper.piece.radius) {
        upper.left = upper.right = 0;
      }
    }
  });
  return rooms;
}

const segmenter = new Intl.Segmenter();
const lettersOf = memoize((text) => Array.from(segmenter.segment(text), (each) => each.segment));

/** The text, cut short in the middle if need be: the number at its end tells goblins apart. */
function shortened(ctx: CanvasRenderingContext2D, text: string, roomPx: number): [string, number] {
  const width = ctx.measureText(text).width;
  if (width <= roomPx * SQUEEZE) return [text, Math.min(width, roomPx)];
  const number = /\s\+?\d+$/.exec(text)?.[0] ?? "";
  const parts = lettersOf(text.slice(0, text.length - number.length));
  const kept = Math.floor(((parts.length + number.length) * roomPx * SQUEEZE) / width) - number.length - 1;
  return [`${parts.slice(0, Math.max(kept, 1)).join("").trimEnd()}…${number.trim()}`, roomPx];
}

function paintBar(pen: Pen, { vigour, health }: CombatantView, x: number, y: number, width: number): void {
  const { ctx } = pen;
  const { colour, pips } = HEALTH[health];
  ctx.fillStyle = "#3a3f52";
  ctx.fillRect(x, y, width, 4);
  ctx.fillStyle = colour;
  if (vigour !== undefined) ctx.fillRect(x, y, (width * clamp(vigour, 0, 100)) / 100, 4);
  else for (let pip = 0; pip < pips; pip++) ctx.fillRect(x + (pip * width) / 4, y, width / 4 - 1, 4);
}

/** The middle of something `width` wide, as near to the piece's as there is room for. */
const middleIn = ({ left, right }: Room, piece: Piece, width: number) =>
  piece.x + clamp(0, width / 2 - left, right - width / 2);

function paintConditions(pen: Pen, piece: Piece, reach: Room, textPx: number): void {
  const { ctx } = pen;
  const room = reach.left + reach.right;
  const { conditions } = piece.combatant;
  const names = conditions.map(({ name, rounds }) => (rounds === null ? name : `${name} ${rounds}`));
  ctx.font = font(textPx - 1, 700);
  const all = names.join(", ");
  const isWhole = names.length === 1 || ctx.measureText(all).width < room;
  const [text, width] = shortened(
    ctx,
    isWhole ? all : `${conditions[0]?.name} +${names.length - 1}`,
    room - 8,
  );
  const y = piece.y - Math.max(piece.radius - textPx * 0.8, Math.min(piece.radius + 5, 17));
  const x = middleIn(reach, piece, width + 8);
  pen.rounded({ x: x - width / 2 - 4, y: y - textPx * 0.6, width: width + 8, height: textPx * 1.2 }, textPx);
  pen.stroke(COLOUR.night, 2).fill("#f0c75e");
  ctx.fillStyle = COLOUR.night;
  ctx.fillText(text, x, y + 0.5, width);
}

function paintPlate(pen: Pen, piece: Piece, reach: Room, textPx: number, top: number): void {
  const { ctx } = pen;
  const { combatant, radius } = piece;
  const room = reach.left + reach.right;
  if (room < NARROWEST_EM * textPx) {
    if (!combatant.out) paintBar(pen, combatant, piece.x - radius * 0.8, piece.y + radius - 3, radius * 1.6);
    return;
  }
  const word = combatant.out ? combatant.status || "out" : combatant.vigour === undefined && combatant.health;
  if (word) ctx.font = font(textPx - 1.5);
  const wordWidth = word ? Math.min(ctx.measureText(word).width, room - 4) : 0;
  ctx.font = font(textPx, 700);
  const [name, nameWidth] = shortened(ctx, combatant.name, room - 6);
  const width = Math.min(Math.max(nameWidth + 10, wordWidth + 8, Math.min(radius * 1.5, 60)), room);
  const x = middleIn(reach, piece, width);
  const line = Math.round(textPx * 1.3);
  pen.rounded({ x: x - width / 2, y: top, width, height: line + (word ? textPx : 7) }, 4).fill(COLOUR.plate);
  ctx.fillStyle = combatant.out ? COLOUR.muted : piece.mine ? COLOUR.bright : COLOUR.text;
  ctx.fillText(name, x, top + line / 2 + 1, nameWidth);
  if (word) {
    ctx.font = font(textPx - 1.5);
    ctx.fillStyle = HEALTH[combatant.health].colour;
    ctx.fillText(word, x, top + line + textPx * 0.38, wordWidth);
  } else {
    paintBar(pen, combatant, x - width / 2 + 3, top + line, width - 6);
  }
  if (combatant.conditions.length > 0) paintConditions(pen, piece, reach, textPx);
}

export const isPointedAt = ({ ring }: Piece) => ring === "hovered" || ring === "target";

/** A piece that is pointed at shows its whole name, whatever its neighbours. */
export function plateSprite(piece: Piece, free: Room, textPx: number): Sprite {
  const room = isPointedAt(piece) ? { left: WIDEST_EM * textPx, right: WIDEST_EM * textPx } : free;
  const top = Math.round(piece.y + Math.max(piece.radius - textPx * 1.4, Math.min(piece.radius, FACE_PX)));
  const y = piece.combatant.conditions.length > 0 ? piece.y - piece.radius - 1.5 * textPx : top - 4;
  const [left, right] = [Math.max(room.left, piece.radius) + 3, Math.max(room.right, piece.radius) + 3];
  return {
    bounds: { x: piece.x - left, y, width: left + right, height: top + 2.3 * textPx + 4 - y },

    paint: (pen) => paintPlate(pen, piece, room, textPx, top),
  };
}
