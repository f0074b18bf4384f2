/** Dragging tokens, from the board or from the tray. */

import { centreOf, snap } from "../../geometry/grid";
import { dropGroup } from "../../geometry/groups";
import { distance, minus, type Point, pairOf, plus, pointOf } from "../../geometry/plane";
import { lengthInWords } from "../../geometry/ruler";
import { board, combatants, hasBegun, sendSignal } from "../../session";
import { COLOUR, type Pen } from "../canvas/pen";
import { hold, moveTo, release } from "../model/actions";
import { sendThrottled } from "../model/signals";
import { radiusOf } from "../paint/token";
import { clearPreview, type Gesture, type Pointer, showPreview } from "./gesture";

const sizeOf = (id: string) => combatants.value[id]?.size ?? 1;

/** Shows how far the token has come from `origin`, against how far it can move in a round. */
function paintMove(pen: Pen, id: string, at: Point, rest: Point): void {
  const combatant = combatants.value[id];
  if (!combatant) return;
  const { size, at: origin } = combatant;
  const radius = radiusOf(size, pen.zoom);
  const to = pen.pixel(centreOf(rest, size));
  pen.circle(to, radius * 1.12).edged("#ffffffb0", 1.5, [5, 6]);
  if (!origin) return;
  const from = pen.pixel(centreOf(pointOf(origin), size));
  const cells = distance(pointOf(origin), rest);
  const speed = (hasBegun.value && combatant.speed) || null;
  const colour = speed !== null && cells > speed + 0.01 ? COLOUR.harm : COLOUR.text;
  if (speed !== null)
    pen
      .circle(from, speed * pen.zoom)
      .fill(`${COLOUR.heal}14`)
      .edged(`${COLOUR.heal}c0`, 1.5);
  pen.path([from, to]).edged(colour, 2, [2, 7]);
  pen.circle(from, 4).fill(colour);
  const words = [cells, speed].flatMap((each) => (each === null ? [] : lengthInWords(each, board.value)));
  const above = pen.pixel(centreOf(at, size));
  pen.tag(words.join(" of "), { x: above.x, y: above.y - radius - 26 }, colour);
}

/** Carries the tokens from their `corners`, as taken hold of at `grip`. Others see the `lead` move. */
export function dragTokens(lead: string, corners: ReadonlyMap<string, Point>, grip: Point): Gesture {
  let carried = new Map<string, Point>();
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
      showPreview((pen) => paintMove(pen, lead, at, rest));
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
