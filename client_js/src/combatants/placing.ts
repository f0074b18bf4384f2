import { signal } from "@preact/signals";
import { centreOf, type Footprint, freePlace } from "../geometry/grid";
import { pointOf, type Point as Spot } from "../geometry/plane";
import { type AddCombatant, barrierOn, board, combatants, hasCover, hasWalls, type Point } from "../session";

type Newcomer = Pick<AddCombatant, "side" | "size" | "at" | "playable" | "hidden">;

/** Those whom the GM has just added, and whom the page asks to have placed: each group with one click. */
export const arrivals = signal<string[][]>([]);
/** Those of them who are hidden only because they have no place yet. */
export const unplaced = signal<string[]>([]);

/** A free place near `wanted`, with no wall between the two. */
export function placeInRoom(wanted: Spot, size: number, taken: readonly Footprint[]): Spot {
  const from = centreOf(wanted, size);
  return freePlace(wanted, size, taken, board.value, (centre) => !barrierOn([from, centre]));
}

/**
 * Free cells for new tokens: beside their side, or else across the board from those already there. Where a guess
 * could give something away or end inside a rock, they get none.
 */
export function placeAll(newcomers: Newcomer[]): (Point | null)[] {
  const { columns, rows, sight } = board.value;
  const taken = [...Object.values(combatants.value), ...newcomers].flatMap(({ at, size = 1, side }) =>
    at ? [{ at: pointOf(at), size, side }] : [],
  );
  return newcomers.map(({ side, size = 1, at: given, playable }) => {
    if (given) return given;
    const friend = taken.find((each) => each.side === side);
    if ((hasCover.value && !playable) || (!friend && (sight || hasWalls.value))) return null;
    const leftIsTaken = taken.filter(({ at }) => at.x < columns / 2).length * 2 > taken.length;
    const at = placeInRoom(
      friend?.at ?? { x: (columns * (leftIsTaken ? 2 : 1)) / 3, y: rows / 2 },
      size,
      taken,
    );
    taken.push({ at, size, side });
    return [at.x, at.y];
  });
}

/** To be called with the `ids` that the server gave to `newcomers`. */
export function noteArrivals(ids: string[], newcomers: Newcomer[], together = false): void {
  const offBoard = ids.filter((id) => !combatants.value[id]?.at);
  const meantToBeSeen = offBoard.filter(
    (id) => combatants.value[id]?.hidden && !newcomers[ids.indexOf(id)]?.hidden,
  );
  unplaced.value = [...unplaced.value, ...meantToBeSeen];
  arrivals.value = together && offBoard.length > 0 ? [offBoard] : offBoard.map((id) => [id]);
}

/** The side that a newcomer most likely joins. */
export function usualSide(playable: boolean): string {
  const alike = Object.values(combatants.value).findLast(
    (each) => Boolean(each.playable || each.seat) === playable,
  );
  return alike?.side ?? (playable ? "party" : "foes");
}
