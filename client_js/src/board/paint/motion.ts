/** Where each token is in a given frame, on its way to where it belongs. */

import { bearing, between, distance, offsetBy, type Point, plus, samePoint } from "../../geometry/plane";
import { BLOW_MS, blows, SWING_MS } from "../model/blows";
import { centreOfToken, prefersReducedMotion } from "../model/state";

const SHAKE_MS = 320;

interface Glide {
  readonly from: Point;
  readonly to: Point;
  readonly began: number;
  readonly ms: number;
}

function along({ from, to, began, ms }: Glide, now: number): Point {
  return now >= began + ms ? to : between(from, to, 1 - (1 - (now - began) / ms) ** 3);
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
      glide = { from: to, to, began: now, ms: 0 };
    } else if (!samePoint(glide.to, to)) {
      const from = along(glide, now);
      glide = {
        from,
        to,
        began: now,
        ms: prefersReducedMotion() ? 0 : Math.min(120 + 45 * distance(from, to), 420),
      };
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
