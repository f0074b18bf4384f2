/** The way of a token that is being dragged, which the server finds round the walls. */
import { signal } from "@preact/signals";
import { centreOf } from "../../geometry/grid";
import { type Point, pairOf, pointOf, samePoint } from "../../geometry/plane";
import { ask, barrierOn, combatants, isKnown } from "../../session";

/** With no grid, every move of the mouse has another goal. */
const PAUSE_MS = 30;

/** Asks one question at a time, always for the latest goal. All places are the token's top left corner. */
export class WayFinder {
  /** The latest answer. Its `way` is null if none leads to its `goal`. */
  readonly found = signal<{ goal: Point; way: Point[] | null } | null>(null);
  private goal: Point | null = null;
  private isAsking = false;

  constructor(private readonly combatant: string) {}

  seek(goal: Point): void {
    if (this.goal && samePoint(this.goal, goal)) return;
    this.goal = goal;
    if (!this.isAsking) void this.askFor(goal);
  }

  private async askFor(goal: Point): Promise<void> {
    this.isAsking = true;
    // Without an answer the drag shows a straight line, and the move is still checked when it is dropped.
    const answer = await ask({ type: "way", combatant: this.combatant, to: pairOf(goal) }).catch(() => null);
    this.found.value = answer && { goal, way: answer.way?.map(pointOf) ?? null };
    await new Promise((done) => setTimeout(done, PAUSE_MS));
    this.isAsking = false;
    if (this.goal && this.goal !== goal) void this.askFor(this.goal);
  }
}

/** What this viewer knows to keep a token from going straight from one corner to another, in words. */
export function obstacleOn(id: string, from: Point | null, to: Point): string | null {
  const size = combatants.value[id]?.size ?? 1;
  const barrier = from && barrierOn([centreOf(from, size), centreOf(to, size)]);
  if (barrier) return `A ${barrier} is in the way`;
  return isKnown(centreOf(to, size)) ? null : "You have not seen that ground yet";
}

/** Why the server finds no way to a corner, as far as this viewer can tell. */
export function whyNoWay(id: string, to: Point): string {
  const { at, size = 1 } = combatants.value[id] ?? {};
  const narrow = size > 1 ? "No way that you know is wide enough" : "You know of no way there";
  return obstacleOn(id, at ? pointOf(at) : null, to) ?? narrow;
}
