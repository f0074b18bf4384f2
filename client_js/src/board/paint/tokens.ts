/** The middle layer: tokens, then the arrows between them, then their names. */
import { computed, signal } from "@preact/signals";
import {
  acting,
  combatants,
  hovered,
  isGm,
  order,
  past,
  phase,
  pictureUrl,
  seat,
  selected,
  sideColour,
  sides,
  targetsOf,
  wouldTarget,
} from "../../session";
import { centreOf } from "../geometry/grid";
import { clamp, distance, pointOf } from "../geometry/plane";
import { Motion } from "../motion";
import { drags } from "../relay";
import { held, stacking, turning } from "../state";
import { arrowSprite } from "./arrow";
import { fontsLoaded, type Painter } from "./layer";
import type { Pen } from "./pen";
import { isPointedAt, plateSprite, roomFor } from "./plate";
import { type Sprite, Stage } from "./sprites";
import { type Piece, radiusOf, tokenSprite } from "./token";

const RETRY_MS = 15_000;

const pictures = signal<ReadonlyMap<string, HTMLImageElement>>(new Map());
const asked = new Set<string>();

async function load(hash: string): Promise<void> {
  const image = new Image();
  image.src = await pictureUrl(hash);
  await image.decode();
  pictures.value = new Map(pictures.value).set(hash, image);
}

/** Until a picture has come, the token shows its initials. */
function pictureOf(hash: string): HTMLImageElement | undefined {
  if (!asked.has(hash)) {
    asked.add(hash);
    load(hash).catch(() => setTimeout(() => asked.delete(hash), RETRY_MS));
  }
  return pictures.value.get(hash);
}

function piecesOf(pen: Pen, motion: Motion): Piece[] {
  const [all, inHand, pointedAt, turned] = [combatants.value, held.value, hovered.value, turning.value];
  const [chosen, next] = [new Set(selected.value), new Set(acting.value)];
  const dragged = past.value ? null : drags.entries.value;
  const isDeclaring = phase.value === "declare";
  const ranks = sides.value;
  const ringOf = (id: string): Piece["ring"] => {
    if (id === pointedAt && wouldTarget(id)) return "target";
    return chosen.has(id) ? "selected" : id === pointedAt ? "hovered" : null;
  };
  const resting: Piece[] = [];
  const lifted: Piece[] = [];
  for (const id of stacking.value) {
    const combatant = all[id];
    if (!combatant) continue;
    const drag = dragged?.get(id);
    const carried = inHand.get(id) ?? (drag && drag.from === String(combatant.at) ? drag.at : null);
    const at = carried ?? (combatant.at && pointOf(combatant.at));
    if (!at) continue;
    const { x, y } = pen.pixel(motion.centre(id, centreOf(at, combatant.size), inHand.has(id)));
    (carried ? lifted : resting).push({
      id,
      x,
      y,
      combatant,
      radius: radiusOf(combatant.size, pen.zoom),
      colour: sideColour(combatant.side),
      rank: ranks.includes(combatant.side) ? ranks.indexOf(combatant.side) : ranks.length,
      picture: combatant.picture ? pictureOf(combatant.picture) : undefined,
      facing: turned?.id === id ? turned.facing : combatant.facing,
      ring: ringOf(id),
      acting: next.has(id),
      declared: isDeclaring && combatant.declared && !combatant.out,
      lifted: !!carried,
    });
  }
  return [...resting, ...lifted];
}

const haveActed = computed(
  () =>
    new Set(order.value.flatMap((step) => step.filter((turn) => turn.acted).map((turn) => turn.combatant))),
);

/** The arrows of declared attacks. Long ones pass under the tokens, and those between neighbours over them. */
function arrowsOf(pieces: Piece[]): Record<"under" | "over", [string, Sprite][]> {
  const arrows: ReturnType<typeof arrowsOf> = { under: [], over: [] };
  if (phase.value !== "declare" && phase.value !== "resolve") return arrows;
  const byId = new Map<string, Piece>();
  for (const piece of pieces) byId.set(piece.id, piece);
  const done = haveActed.value;
  for (const from of pieces) {
    const { feat, out } = from.combatant;
    if (!feat || out || done.has(from.id)) continue;
    for (const target of targetsOf(feat)) {
      const to = byId.get(target);
      if (!to || to === from) continue;
      const isNear = distance(from, to) < 1.7 * (from.radius + to.radius);
      const sprite = arrowSprite(from, to, from.colour, from.acting || from.ring !== null);
      arrows[isNear ? "over" : "under"].push([`arrow ${from.id} ${target}`, sprite]);
    }
  }
  return arrows;
}

/** A stream is read from across a room, so its letters are larger. */
export function tokenPainter(stream: boolean): Painter {
  const [stage, motion] = [new Stage(), new Motion()];
  return (pen) => {
    motion.begin(pen.now);
    const textPx = Math.round(stream ? clamp(pen.zoom * 0.21, 12, 18) : clamp(pen.zoom * 0.17, 11, 15));
    const pieces = piecesOf(pen, motion);
    const { under, over } = arrowsOf(pieces);
    const sprites = new Map(under);
    for (const piece of pieces) sprites.set(piece.id, tokenSprite(piece));
    for (const [key, sprite] of over) sprites.set(key, sprite);
    const room = roomFor(pieces, textPx);
    const own = isGm.value ? null : seat.value;
    for (const piece of [...pieces.filter((each) => !isPointedAt(each)), ...pieces.filter(isPointedAt)]) {
      const mine = own !== null && piece.combatant.seat === own;
      sprites.set(`plate ${piece.id}`, plateSprite(piece, room.get(piece) ?? 0, textPx, mine));
    }
    stage.show(pen, sprites, [pen.camera, pen.viewport, pen.density, fontsLoaded.value]);
    return motion.moving;
  };
}
