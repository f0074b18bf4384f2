/** Dragging tokens, from the board or from the tray. */

import { snap } from "../../geometry/grid";
import { dropGroup } from "../../geometry/groups";
import { minus, type Point, pairOf, plus } from "../../geometry/plane";
import { board, combatants, needsWay, sendSignal } from "../../session";
import { hold, moveTo, release } from "../model/actions";
import { sendThrottled } from "../model/signals";
import { WayFinder } from "../model/ways";
import { paintWay } from "../paint/way";
import { clearPreview, type Gesture, type Pointer, showPreview } from "./gesture";

const sizeOf = (id: string) => combatants.value[id]?.size ?? 1;

/** Carries the tokens from their `corners`, as taken hold of at `grip`. Others see the `lead` move. */
export function dragTokens(lead: string, corners: ReadonlyMap<string, Point>, grip: Point): Gesture {
  let carried = new Map<string, Point>();
  const finder = new WayFinder(lead);
  const shifted = (by: Point) => new Map([...corners].map(([id, at]) => [id, plus(at, by)]));
  const snapped = (pointer: Pointer) => {
    const grid = pointer.free ? { ...board.value, grid: "none" as const } : board.value;
    const ids = [...new Set([lead, ...corners.keys()])];
    const tokens = ids.map((id) => ({ at: corners.get(id) ?? grip, size: sizeOf(id) }));
    const places = dropGroup(tokens, plus(corners.get(lead) ?? grip, minus(pointer.at, grip)), grid);
    return new Map(ids.map((id, index) => [id, places[index] ?? grip]));
  };
  const letGo = () => sendSignal({ type: "drag", combatant: lead, at: null });
  const cancel = () => {
    sendThrottled(null);
    clearPreview();
    release(carried);
    letGo();
  };
  return {
    drag(pointer) {
      carried = shifted(minus(pointer.at, grip));
      hold(carried);
      const [at = grip, rest = grip] = [carried.get(lead), snapped(pointer).get(lead)];
      if (needsWay.value) finder.seek(rest);
      showPreview((pen) => paintWay(pen, lead, at, rest, finder));
      sendThrottled({
        type: "drag",
        combatant: lead,
        at: pairOf(snap(at, sizeOf(lead), { ...board.value, grid: "none" })),
      });
    },
    drop(pointer) {
      const places = snapped(pointer);
      const isBack = [...places].every(([id, at]) => String(pairOf(at)) === String(combatants.value[id]?.at));
      if (isBack) return cancel();
      sendThrottled(null);
      clearPreview();
      // Others let go only once they have the move, or the token would first jump back.
      void moveTo(places).then(letGo);
    },
    cancel,
  };
}
