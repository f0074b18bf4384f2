/** Fitting the grid to the one that is printed on the map, by dragging. */
import { signal } from "@preact/signals";
import {
  allowedCellPx,
  crossingNear,
  fromDrag,
  fromImage,
  type GridDraft,
  stretched,
  toImage,
} from "../../geometry/alignment";
import { board } from "../../session";
import { COLOUR, type Pen } from "../canvas/pen";
import { traceHexes, traceSquares } from "../paint/ground";
import type { Gesture, Pointer } from "./gesture";

export const alignMode = signal<"mark" | "stretch">("mark");
/** The grid that the GM is fitting to the map. */
export const gridDraft = signal<GridDraft | null>(null);

export function aligning(start: Pointer): Gesture {
  const [map, before] = [board.value.map, gridDraft.value];
  if (!map || !before) return {};
  const grip = toImage(start.at, map);
  const crossing = alignMode.value === "stretch" && crossingNear(before, grip);
  return {
    drag({ at }) {
      const draft = crossing
        ? stretched(before, crossing, toImage(at, map))
        : fromDrag(grip, toImage(at, map), before.cells);
      gridDraft.value = { ...draft, cellPx: allowedCellPx(draft.cellPx, map) };
    },
    drop() {
      alignMode.value = "stretch";
    },
    cancel() {
      gridDraft.value = before;
    },
  };
}

export function paintGridDraft(pen: Pen): void {
  const [draft, map] = [gridDraft.value, board.value.map];
  if (!draft || !map) return;
  const anchor = pen.pixel(fromImage(draft.anchor, map));
  const cellPx = (draft.cellPx / map.cell_px) * pen.zoom;
  pen.ctx.beginPath();
  if (draft.cells === "square" && cellPx > 4) traceSquares(pen, anchor, cellPx);
  else if (cellPx > 10) traceHexes(pen, anchor, cellPx, draft.cells === "flat_hex");
  pen.stroke("#00000066", 3).stroke("#5ff2ff", 1);
  pen.circle(anchor, 8).edged(COLOUR.bright, 2.5);
}
