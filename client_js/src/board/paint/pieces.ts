/** How each combatant appears in this frame. A piece that looks the same as before is the same object. */
import { computed } from "@preact/signals";
import { centreOf } from "../../geometry/grid";
import { pointOf } from "../../geometry/plane";
import { lengthInWords } from "../../geometry/ruler";
import {
  acting,
  board,
  type CombatantView,
  combatants,
  hovered,
  isOrdered,
  needsWay,
  order,
  past,
  seat,
  selected,
  sideColour,
  sideRank,
  sideRanks,
  stableComputed,
  wouldTarget,
} from "../../session";
import type { Pen } from "../canvas/pen";
import { drags } from "../model/signals";
import { held, stacking, turning } from "../model/state";
import type { Motion } from "./motion";
import { pictureOf, pictures } from "./pictures";
import { type Piece, radiusOf } from "./token";

const haveActed = stableComputed(() =>
  order.value.flat().flatMap((turn) => (turn.acted ? turn.combatant : [])),
);
const scale = stableComputed(() => ({ scale: board.value.scale, unit: board.value.unit }));
const aimedAt = computed(() => (hovered.value && wouldTarget(hovered.value) ? hovered.value : null));

/** Everything that a piece depends on besides its combatant and the camera. A move or a wound leaves it alone. */
const sharedState = computed(() => ({
  inHand: held.value,
  // Among walls, a token that someone else drags stays where it is, and then walks.
  dragged: past.value || needsWay.value ? null : drags.entries.value,
  turned: turning.value,
  pointedAt: hovered.value,
  target: aimedAt.value,
  chosen: new Set(selected.value),
  next: new Set(acting.value),
  done: new Set(haveActed.value),
  isOrdered: isOrdered.value,
  ranks: sideRanks.value,
  own: seat.value,
  pictures: pictures.value,
  scale: scale.value,
}));

type SharedState = typeof sharedState.value;

function pieceOf(
  id: string,
  combatant: CombatantView,
  now: SharedState,
  pen: Pen,
  motion: Motion,
): Piece | null {
  const { side, size, out, elevation } = combatant;
  const drag = now.dragged?.get(id);
  const carried = now.inHand.get(id) ?? (drag && drag.from === String(combatant.at) ? drag.at : null);
  const at = carried ?? (combatant.at && pointOf(combatant.at));
  if (!at) return null;
  const { x, y } = pen.pixel(motion.centre(id, centreOf(at, size), now.inHand.has(id)));
  const pointed = id === now.pointedAt ? "hovered" : null;
  return {
    id,
    x,
    y,
    combatant,
    radius: radiusOf(size, pen.zoom),
    colour: sideColour(side),
    rank: sideRank(side),
    picture: combatant.picture ? pictureOf(combatant.picture) : undefined,
    facing: now.turned?.id === id ? now.turned.facing : combatant.facing,
    height: elevation ? (elevation > 0 ? "+" : "−") + lengthInWords(Math.abs(elevation), now.scale) : "",
    ring: id === now.target ? "target" : now.chosen.has(id) ? "selected" : pointed,
    acting: now.next.has(id),
    declared: !now.isOrdered && combatant.declared && !out,
    lifted: !!carried,
    mine: now.own !== null && combatant.seat === now.own,
    featPending: !out && !now.done.has(id),
  };
}

const alike = (a: Piece, b: Piece) => (Object.keys(a) as (keyof Piece)[]).every((key) => a[key] === b[key]);

export class Pieces {
  readonly byId = new Map<string, Piece>();
  private setting: SharedState | null = null;

  /** The pieces, the topmost last. With `afresh`, none is kept. */
  place(pen: Pen, motion: Motion, afresh: boolean): Piece[] {
    const [all, now] = [combatants.value, sharedState.value];
    const isUnchanged = !afresh && now === this.setting;
    this.setting = now;
    const resting: Piece[] = [];
    const lifted: Piece[] = [];
    for (const id of stacking.value) {
      const combatant = all[id];
      let piece = this.byId.get(id) ?? null;
      if (combatant && !(isUnchanged && piece?.combatant === combatant && !motion.isMoving(id))) {
        const fresh = pieceOf(id, combatant, now, pen, motion);
        if (afresh || !piece || !fresh || !alike(piece, fresh)) piece = fresh;
        if (piece) this.byId.set(id, piece);
        else this.drop(id, motion);
      }
      if (piece) (piece.lifted ? lifted : resting).push(piece);
    }
    if (this.byId.size > resting.length + lifted.length) {
      for (const id of this.byId.keys()) if (!(id in all)) this.drop(id, motion);
    }
    return resting.concat(lifted);
  }

  private drop(id: string, motion: Motion): void {
    this.byId.delete(id);
    motion.forget(id);
  }
}
