/** The middle layer: tokens, the arrows between them, and their names. */

import { clamp } from "../../geometry/plane";
import { targetsOf } from "../../session";
import { type Sprite, Stage } from "../canvas/sprites";
import { arrowSprite } from "./arrow";
import { fontsLoaded, type Painter } from "./layer";
import { Motion } from "./motion";
import { Pieces } from "./pieces";
import { isPointedAt, plateSprite, type Room, roomFor } from "./plate";
import { type Piece, tokenSprite } from "./token";

/** The sprites of one piece, which last as long as it does, or until a neighbour or a target moves. */
interface PieceSprites {
  readonly token: Sprite;
  readonly arrows: { readonly target: string; to?: Piece; sprite?: Sprite }[];
  plate?: Sprite;
  room?: Room;
}

const spriteCache = new WeakMap<Piece, PieceSprites>();

function cachedSprites(piece: Piece): PieceSprites {
  let cached = spriteCache.get(piece);
  if (!cached) {
    const targets = piece.featPending ? targetsOf(piece.combatant.feat).filter((id) => id !== piece.id) : [];
    cached = { token: tokenSprite(piece), arrows: targets.map((target) => ({ target })) };
    spriteCache.set(piece, cached);
  }
  return cached;
}

/** Arrows lie over the tokens that they pass, or would seem to end there. Names lie over both. */
function spritesOf(pieces: Piece[], byId: ReadonlyMap<string, Piece>, textPx: number): Sprite[] {
  const tokens: Sprite[] = [];
  const arrows: Sprite[] = [];
  const plates: Sprite[] = [];
  const pointedAt: Sprite[] = [];
  const rooms = roomFor(pieces, textPx);
  pieces.forEach((piece, index) => {
    const cached = cachedSprites(piece);
    tokens.push(cached.token);
    for (const arrow of cached.arrows) {
      const to = byId.get(arrow.target);
      if (to !== arrow.to) {
        arrow.to = to;
        arrow.sprite = to && arrowSprite(piece, to, piece.colour, piece.acting || piece.ring !== null);
      }
      if (arrow.sprite) arrows.push(arrow.sprite);
    }
    const room = rooms[index] ?? { left: 0, right: 0 };
    if (!cached.plate || cached.room?.left !== room.left || cached.room.right !== room.right) {
      cached.room = room;
      cached.plate = plateSprite(piece, room, textPx);
    }
    (isPointedAt(piece) ? pointedAt : plates).push(cached.plate);
  });
  return tokens.concat(arrows, plates, pointedAt);
}

/** A stream is read from across a room, so its letters are larger. */
export function tokenPainter(stream: boolean): Painter {
  const [stage, motion, pieces] = [new Stage(), new Motion(), new Pieces()];
  let last: unknown[] = [];
  return (pen) => {
    const conditions = [pen.camera, pen.viewport, pen.density, fontsLoaded.value];
    const afresh = conditions.some((each, index) => each !== last[index]);
    last = conditions;
    motion.begin(pen.now);
    const textPx = Math.round(stream ? clamp(pen.zoom * 0.21, 12, 18) : clamp(pen.zoom * 0.17, 11, 15));
    stage.show(pen, spritesOf(pieces.place(pen, motion, afresh), pieces.byId, textPx), afresh);
    return motion.moving;
  };
}
