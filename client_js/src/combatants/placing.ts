import { freePlace } from "../geometry/grid";
import { type AddCombatant, board, combatants, type Point } from "../session";

type Newcomer = Pick<AddCombatant, "side" | "size" | "at" | "playable">;

/** Whether the board hides anything, so that the page must not choose a place for the GM's combatants. */
export const hasCover = () => Object.keys(board.value.fog).length > 0;

/**
 * Free cells for new tokens: beside their side, or else across the board from those already there. On a board
 * with fog the GM's own get none, and the server hides them.
 */
export function placeAll(newcomers: Newcomer[]): (Point | null)[] {
  const { columns, rows } = board.value;
  const taken = [...Object.values(combatants.value), ...newcomers].flatMap(({ at, size = 1, side }) =>
    at ? [{ at: { x: at[0] ?? 0, y: at[1] ?? 0 }, size, side }] : [],
  );
  return newcomers.map(({ side, size = 1, at: given, playable }) => {
    if (given) return given;
    if (hasCover() && !playable) return null;
    const leftIsTaken = taken.filter(({ at }) => at.x < columns / 2).length * 2 > taken.length;
    const wanted = taken.find((each) => each.side === side)?.at ?? {
      x: (columns * (leftIsTaken ? 2 : 1)) / 3,
      y: rows / 2,
    };
    const at = freePlace(wanted, size, taken, board.value);
    taken.push({ at, size, side });
    return [at.x, at.y];
  });
}

/** The side that a newcomer most likely joins. */
export function usualSide(playable: boolean): string {
  const alike = Object.values(combatants.value).findLast(
    (each) => Boolean(each.playable || each.seat) === playable,
  );
  return alike?.side ?? (playable ? "party" : "foes");
}
