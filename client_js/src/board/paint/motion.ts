/** Where each token is in a given frame, on its way to where it belongs. */

import { centreOf } from "../../geometry/grid";
import { bearing, offsetBy, type Point, plus, pointOf, samePoint } from "../../geometry/plane";
import { pathLength, pathUpTo } from "../../geometry/ruler";
import { barrierOn, combatants } from "../../session";
import { BLOW_MS, blows, SWING_MS } from "../model/blows";
import { centreOfToken, prefersReducedMotion } from "../model/state";

const SHAKE_MS = 320;

interface Glide {
  /** From where the token was, by any bends, to where it is going. */
  readonly way: readonly Point[];
  readonly to: Point;
  readonly began: number;
  readonly ms: number;
}

function along({ way, to, began, ms }: Glide, now: number): Point {
  if (now >= began + ms) return to;
  const share = 1 - (1 - (now - began) / ms) ** (way.length > 2 ? 1.6 : 3);
  return pathUpTo(way, share * pathLength(way)).at(-1) ?? to;
}

/** After an undo, a combatant's `via` belongs to an earlier move, so the token goes back the way that it came. */
function bendsOf(id: string, last: Glide, to: Point): Point[] {
  const { via = [], size = 1 } = combatants.value[id] ?? {};
  const bends = via.map((corner) => centreOf(pointOf(corner), size));
  if (last.way[0] && samePoint(last.way[0], to)) return last.way.slice(1, -1).reverse();
  return bends[0] && !barrierOn([last.to, bends[0]]) ? bends : [];
}

export class Motion {
  /** Whether anything has yet to come to rest after this frame. */
  moving = false;
  private readonly glides = new Map<string, Glide>();
  /** The tokens that were not at rest in this frame, and in the one before. */
  private moved = new Set<string>();
  private movedBefore = new Set<string>();
  private jolts = new Map<string, Point>();
  private now = 0;

  begin(now: number): void {
    this.now = now;
    this.moving = false;
    this.movedBefore = this.moved;
    this.moved = new Set();
    this.jolts = new Map();
    if (!prefersReducedMotion()) this.applyBlows();
  }

  /** Whether the token has to be placed again even if nothing else about it has changed. */
  isMoving(id: string): boolean {
    return this.movedBefore.has(id) || this.jolts.has(id);
  }

  /** A token that comes back after this appears without a glide. */
  forget(id: string): void {
    this.glides.delete(id);
  }

  /** The centre to draw. A token that this viewer drags follows the pointer with no glide. */
  centre(id: string, to: Point, inHand: boolean): Point {
    const { now } = this;
    let glide = this.glides.get(id);
    if (!glide || inHand) {
      glide = { way: [to], to, began: now, ms: 0 };
    } else if (!samePoint(glide.to, to)) {
      const way = [along(glide, now), ...bendsOf(id, glide, to), to];
      const ms =
        way.length > 2
          ? Math.min(200 + 70 * pathLength(way), 1200)
          : Math.min(120 + 45 * pathLength(way), 420);
      glide = { way, to, began: now, ms: prefersReducedMotion() ? 0 : ms };
    }
    this.glides.set(id, glide);
    const jolt = this.jolts.get(id);
    if (jolt || now < glide.began + glide.ms) {
      this.moving = true;
      this.moved.add(id);
    }
    return jolt ? plus(along(glide, now), jolt) : along(glide, now);
  }

  /** An attacker lunges, and whoever is harmed reels. */
  private applyBlows(): void {
    for (const { actor, target, tone, began } of blows.value) {
      const age = this.now - began;
      if (age > BLOW_MS) continue;
      this.moving ||= age < SWING_MS + SHAKE_MS;
      const [from, to] = [actor && actor !== target ? centreOfToken(actor) : null, centreOfToken(target)];
      if (actor && from && to && age > 0 && age < 2 * SWING_MS) {
        const reach = 0.3 * Math.sin((age / (2 * SWING_MS)) * Math.PI) ** 2;
        this.jolts.set(actor, offsetBy({ x: 0, y: 0 }, bearing(from, to), reach));
      }
      const shaken = (age - SWING_MS) / SHAKE_MS;
      if (tone === "harm" && shaken > 0 && shaken < 1) {
        this.jolts.set(target, { x: Math.sin(shaken * 5 * Math.PI) * 0.09 * (1 - shaken), y: 0 });
      }
    }
  }
}
