/** Turning a token by its handle. */

import { facingTowards } from "../../geometry/grid";
import { distance } from "../../geometry/plane";
import { board } from "../../session";
import { face } from "../model/actions";
import { camera, turning } from "../model/state";
import { facingHandle } from "../paint/handle";
import type { Gesture, Hand } from "./gesture";

export function turnByHandle(start: Hand): Gesture | null {
  const handle = facingHandle();
  if (!handle || distance(handle.at, start.at) * camera.value.zoom > (start.touch ? 16 : 9)) return null;
  const { id, centre } = handle;
  const facingAt = (hand: Hand) => facingTowards(centre, hand.at, hand.free ? "none" : board.value.grid);
  const cancel = () => {
    turning.value = null;
  };
  return {
    drag(hand) {
      turning.value = { id, facing: facingAt(hand) };
    },
    drop: (hand) => void face(() => facingAt(hand), [id]).then(cancel),
    cancel,
  };
}
