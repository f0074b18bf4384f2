/** The commands that change the map and its grid. */

import { fromImage, toImage } from "../../geometry/alignment";
import { centreOf, type Footprint, freePlace, type Grid, snap } from "../../geometry/grid";
import { distance, type Point, pairOf, pointOf } from "../../geometry/plane";
import { segmentOf } from "../../geometry/walls";
import {
  type Batchable,
  type BoardMap,
  barrierOn,
  board,
  type CombatantView,
  combatants,
  doors,
  isInSight,
  type MapView,
  type SetBoard,
} from "../../session";
import { footprints } from "../model/state";
import { coverAll, liftAll } from "./fog";

export interface Uploaded
  extends Required<Pick<SetBoard, "columns" | "rows" | "walls" | "doors" | "lights" | "left_out">> {
  map: BoardMap;
}

/** What players get of a new map at first. */
export type Start = "shown" | "fog" | "sight";

/** Whether players see through this token's eyes. */
export const looks = ({ at, playable, seat }: CombatantView) => Boolean(at && (playable || seat));

/** What covers the map is part of the same entry, so that no player ever sees it bare. */
export function setMap(uploaded: Uploaded, start: Start, dark: boolean): Batchable[] {
  const grid = { ...uploaded, grid: board.value.grid };
  const taken = footprints();
  const moves = Object.entries(combatants.value).flatMap(([combatant, each]): Batchable[] => {
    const { at, size } = each;
    // Left where they stood on the old map, they would look into whatever room is there on the new one.
    if (start === "sight" && looks(each)) return [{ type: "move", combatant, to: null }];
    const centre = at && centreOf(pointOf(at), size);
    if (!centre || (centre.x < uploaded.columns && centre.y < uploaded.rows)) return [];
    const inside = freePlace(snap(pointOf(at), size, grid), size, taken, grid);
    taken.push({ at: inside, size });
    return [{ type: "move", combatant, to: pairOf(inside) }];
  });
  return [
    { type: "set_board", ...uploaded, sight: start === "sight", dark: start === "sight" && dark },
    ...(start === "fog" ? coverAll(uploaded) : liftAll()),
    ...moves,
  ];
}

/** Lays a file's walls on the picture that the board has. A door that is there already stays as the GM left it. */
export function wallsOnly({ map, ...file }: Uploaded, onto: MapView): SetBoard {
  const carry = (pair: number[]): [number, number] => {
    const { x, y } = fromImage(toImage(pointOf(pair), { offset: [0, 0], ...map }), onto);
    return [x, y];
  };
  const isSame = (one: readonly Point[], other: readonly Point[]) =>
    one.every((end) => other.some((each) => distance(end, each) < 0.05));
  return {
    type: "set_board",
    walls: file.walls.map((wall) => wall.map(carry)),
    doors: file.doors.map((door) => {
      const ends: typeof door.ends = [carry(door.ends[0]), carry(door.ends[1])];
      const { open, locked, secret, window } =
        doors.value.find(({ segment }) => isSame(segment, segmentOf(ends))) ?? door;
      return { ends, open, locked, secret, window };
    }),
    lights: file.lights.map(({ at, range }) => ({
      at: carry(at),
      range: (range * map.cell_px) / onto.cell_px,
    })),
  };
}

/** Moves tokens into the cells of another grid, but none through a wall, or into or out of the players' sight. */
export function snapTokens(grid: Grid): Batchable[] {
  const taken: Footprint[] = [];
  return Object.entries(combatants.value).flatMap(([combatant, { at, size }]): Batchable[] => {
    if (!at) return [];
    const from = centreOf(pointOf(at), size);
    const suits = (centre: Point) => isInSight(centre) === isInSight(from) && !barrierOn([from, centre]);
    const to = freePlace(pointOf(at), size, taken, grid, suits);
    taken.push({ at: to, size });
    const moves = suits(centreOf(to, size)) && String(pairOf(to)) !== String(at);
    return moves ? [{ type: "move", combatant, to: pairOf(to) }] : [];
  });
}
