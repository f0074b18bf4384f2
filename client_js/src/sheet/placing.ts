import { freePlace } from "../board/geometry/grid";
import { board, combatants, type Point } from "../session";

/** Free cells for new tokens: beside their side, or else across the board from those already there. */
export function placeNewcomers(side: string, count: number, size = 1): Point[] {
  const { columns, rows } = board.value;
  const taken = Object.values(combatants.value).flatMap(({ at, size, side }) =>
    at ? [{ at: { x: at[0] ?? 0, y: at[1] ?? 0 }, size, side }] : [],
  );
  const leftIsTaken = taken.filter(({ at }) => at.x < columns / 2).length * 2 > taken.length;
  const wanted = taken.find((each) => each.side === side)?.at ?? {
    x: (columns * (leftIsTaken ? 2 : 1)) / 3,
    y: rows / 2,
  };
  return Array.from({ length: count }, () => {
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
