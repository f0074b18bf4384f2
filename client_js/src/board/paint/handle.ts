/** Where the handle lies by which the one selected token is turned. */
import { offsetBy, type Point } from "../../geometry/plane";
import { combatants } from "../../session";
import { movable } from "../model/actions";
import { camera, centreOfToken, turning } from "../model/state";
import { radiusOf } from "./token";

/** Only a token that faces somewhere has one. It sits on the point of the token's beak. */
export function facingHandle(): { id: string; centre: Point; at: Point } | null {
  const [id, second] = movable.value;
  if (!id || second) return null;
  const [combatant, centre] = [combatants.value[id], centreOfToken(id)];
  const facing = turning.value?.facing ?? combatant?.facing ?? null;
  if (!combatant || !centre || facing === null) return null;
  const { zoom } = camera.value;
  const reach = (radiusOf(combatant.size, zoom) * 1.36) / zoom;
  return { id, centre, at: offsetBy(centre, ((facing - 90) * Math.PI) / 180, reach) };
}
