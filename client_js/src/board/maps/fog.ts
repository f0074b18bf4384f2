/** The commands that paint fog. */

import type { Rectangle } from "../../geometry/fog";
import { MAX_CELLS } from "../../geometry/plane";
import { mapBox } from "../../geometry/tiles";
import { type Batchable, type BoardView, board } from "../../session";

const MAX_RECTANGLES = 2000;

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
