/** Dragging a drawing to another place. */
import { shiftAlongGrid } from "../../geometry/grid";
import { minus, pairOf, plus, pointOf } from "../../geometry/plane";
import { holds } from "../../geometry/shapes";
import { board, canAct, isGm, send } from "../../session";
import { camera } from "../model/state";
import { paintDrawing } from "../paint/drawings";
import { clearPreview, clearPreviewAfter, type Gesture, type Pointer, showPreview } from "./gesture";

const GRIP_PX = 8;

/** Null unless the press is on a drawing that this viewer may move. Shift leaves the press to the selection. */
export function dragDrawing(start: Pointer): Gesture | null {
  const [id, drawing] =
    Object.entries(board.value.drawings).findLast(
      ([, { shape, points, by_player }]) =>
        (isGm.value || by_player) && holds(shape, points.map(pointOf), start.at, GRIP_PX / camera.value.zoom),
    ) ?? [];
  if (!id || !drawing || !canAct.value || start.adds) return null;
  const shift = ({ at, free }: Pointer) =>
    free || drawing.shape === "line" ? minus(at, start.at) : shiftAlongGrid(start.at, at, board.value);
  return {
    drag(pointer) {
      const points = drawing.points.map((point) => plus(pointOf(point), shift(pointer)));
      showPreview((pen) => paintDrawing(pen, { ...drawing, points }));
    },
    drop(pointer) {
      const by = pairOf(shift(pointer));
      if (by.some(Boolean)) void clearPreviewAfter(send({ type: "move_drawing", drawing: id, by }));
      else clearPreview();
    },
    cancel: clearPreview,
  };
}
