/** Turning a token by its handle. */

import { facingTowards } from "../../geometry/grid";
import { distance } from "../../geometry/plane";
import { board } from "../../session";
import { face } from "../model/actions";
import { camera, turning } from "../model/state";
import { facingHandle } from "../paint/handle";
import type { Gesture, Pointer } from "./gesture";

export function turnByHandle(start: Pointer): Gesture | null {
  const handle = facingHandle();
  if (!handle || distance(handle.at, start.at) * camera.value.zoom > (start.touch ? 16 : 9)) return null;
  const { id, centre } = handle;
  const facingAt = (pointer: Pointer) =>
    facingTowards(centre, pointer.at, pointer.free ? "none" : board.value.grid);
  const cancel = () => {
    turning.value = null;
  };
  return {
    drag(pointer) {
      turning.value = { id, facing: facingAt(pointer) };
    },
    drop: (pointer) => void face(() => facingAt(pointer), [id]).then(cancel),
    cancel,
  };
}
