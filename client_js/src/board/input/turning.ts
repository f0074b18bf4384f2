/** The handle by which the one selected token is turned. */
import { board, combatants } from "../../session";
import { face, movable } from "../actions";
import { facingTowards } from "../geometry/grid";
import { away, distance, type Point } from "../geometry/plane";
import { radiusOf } from "../paint/token";
import { camera, centreOfToken, turning } from "../state";
import type { Gesture, Hand } from "./gesture";

/** Only a token that faces somewhere has one. It sits on the point of the token's beak. */
export function facingHandle(): { id: string; centre: Point; at: Point } | null {
  const [id, second] = movable.value;
  if (!id || second) return null;
  const [combatant, centre] = [combatants.value[id], centreOfToken(id)];
  const facing = turning.value?.facing ?? combatant?.facing ?? null;
  if (!combatant || !centre || facing === null) return null;
  const { zoom } = camera.value;
  const reach = (radiusOf(combatant.size, zoom) * 1.36) / zoom;
  return { id, centre, at: away(centre, ((facing - 90) * Math.PI) / 180, reach) };
}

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
