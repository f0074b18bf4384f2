/** The commands that change the map and its fog. */

import { fromImage, type GridDraft, placed, toImage } from "../../geometry/alignment";
import { cellsTouching, isFogged, type Rectangle, rectanglesOf } from "../../geometry/fog";
import { centreOf, cornerOf, type Footprint, freePlace, type Grid, snap } from "../../geometry/grid";
import { around, boxBetween, MAX_CELLS, type Point, pairOf, pointOf } from "../../geometry/plane";
import { mapBox } from "../../geometry/tiles";
import {
  type Batchable,
  type BoardMap,
  type BoardView,
  board,
  combatants,
  type MapView,
} from "../../session";
import { footprints } from "../model/state";

const MAX_RECTANGLES = 2000;

export interface Uploaded {
  map: BoardMap;
  columns: number;
  rows: number;
}

export function fogCommands(rectangles: Rectangle[], cover: boolean): Batchable[] {
  return Array.from({ length: Math.ceil(rectangles.length / MAX_RECTANGLES) }, (_, index) => ({
    type: "paint_fog",
    rectangles: rectangles.slice(index * MAX_RECTANGLES, (index + 1) * MAX_RECTANGLES),
    cover,
  }));
}

/** The cells that fog can be painted on: the board, and any part of the map that lies beyond it. */
export function fogExtent({ map, columns, rows }: BoardView): { columns: number; rows: number } {
  const box = map ? mapBox(map) : { x: 0, y: 0, width: 0, height: 0 };
  const cells = (least: number, end: number) => Math.min(Math.max(least, Math.ceil(end - 1e-9)), MAX_CELLS);
  return { columns: cells(columns, box.x + box.width), rows: cells(rows, box.y + box.height) };
}

export const coverAll = ({ columns, rows } = fogExtent(board.value)) =>
  fogCommands([[0, 0, columns, rows]], true);
export const liftAll = () => fogCommands([[0, 0, MAX_CELLS, MAX_CELLS]], false);

/** With `covered`, the fog is part of the same entry, so that no player ever sees the bare map. */
export function setMap(uploaded: Uploaded, covered: boolean): Batchable[] {
  const grid = { ...uploaded, grid: board.value.grid };
  const taken = footprints();
  const outside = Object.entries(combatants.value).flatMap(([combatant, { at, size }]): Batchable[] => {
    const centre = at && centreOf(pointOf(at), size);
    if (!centre || (centre.x < uploaded.columns && centre.y < uploaded.rows)) return [];
    const inside = freePlace(snap(pointOf(at), size, grid), size, taken, grid);
    taken.push({ at: inside, size });
    return [{ type: "move", combatant, to: pairOf(inside) }];
  });
  return [{ type: "set_board", ...uploaded }, ...(covered ? coverAll(uploaded) : liftAll()), ...outside];
}

/** Moves tokens into the cells of another grid, except where that would take one into or out of the fog. */
export function snapTokens(grid: Grid): Batchable[] {
  const { fog } = board.value;
  const taken: Footprint[] = [];
  return Object.entries(combatants.value).flatMap(([combatant, { at, size }]): Batchable[] => {
    if (!at) return [];
    const to = freePlace(pointOf(at), size, taken, grid);
    taken.push({ at: to, size });
    const keepsCover = isFogged(fog, centreOf(to, size)) === isFogged(fog, centreOf(pointOf(at), size));
    return keepsCover && String(pairOf(to)) !== String(at)
      ? [{ type: "move", combatant, to: pairOf(to) }]
      : [];
  });
}

/** Gives the map a new grid. All keeps its place on the picture, so nothing is uncovered. */
export function realign(old: MapView, draft: GridDraft): Batchable[] {
  const next = placed(old, draft);
  const kind = draft.hex ? "hex" : board.value.grid === "hex" ? "square" : board.value.grid;
  const grid: Grid = { ...next, grid: kind };
  const carry = (point: Point) => fromImage(toImage(point, old), next.map);
  const fog = rectanglesOf(board.value.fog).flatMap(([x, y, width, height]) =>
    cellsTouching(boxBetween(carry({ x, y }), carry({ x: x + width, y: y + height })), next),
  );
  const taken: Footprint[] = [];
  const moves = Object.entries(combatants.value).flatMap(([combatant, { at, size }]): Batchable[] => {
    if (!at) return [];
    const centre = centreOf(pointOf(at), size);
    const to = pairOf(freePlace(cornerOf(carry(centre), size), size, taken, grid));
    taken.push({ at: pointOf(to), size });
    if (isFogged(board.value.fog, centre))
      fog.push(...cellsTouching(around(centreOf(pointOf(to), size), 0), next));
    return String(to) === String(at) ? [] : [{ type: "move", combatant, to }];
  });
  const redrawn = Object.entries(board.value.drawings).flatMap(([id, drawing]): Batchable[] => [
    { type: "erase", drawing: id },
    {
      type: "draw",
      drawing: { ...drawing, points: drawing.points.map((each) => pairOf(carry(pointOf(each)))) },
    },
  ]);
  return [
    { type: "set_board", ...next, grid: kind },
    ...liftAll(),
    ...fogCommands(fog, true),
    ...moves,
    ...redrawn,
  ];
}
