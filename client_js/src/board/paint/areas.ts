/** Areas that lie on the board, and those that are being aimed, with a ring round each whom they would catch. */
import { type Point, pointOf } from "../../geometry/plane";
import { areas, combatants, round } from "../../session";
import { COLOUR, type Pen } from "../canvas/pen";
import { aimedAreas } from "../model/areas";
import { centreOfToken } from "../model/state";
import { radiusOf } from "./token";

function paintOutline(pen: Pen, outline: Point[], colour: string, label: string, dash?: number[]): void {
  if (outline.length === 0) return;
  const pixels = outline.map((point) => pen.pixel(point));
  pen.path(pixels).ctx.closePath();
  pen.fill(`${colour}2e`).edged(colour, 2, dash);
  const top = pixels.reduce((highest, each) => (each.y < highest.y ? each : highest));
  const middle = pixels.reduce((sum, each) => sum + each.x, 0) / pixels.length;
  if (label) pen.tag(label, { x: middle, y: top.y - 14 }, colour);
}

export function paintAreas(pen: Pen): void {
  for (const { name, outline, last_round } of Object.values(areas.value)) {
    const until = last_round <= round.value ? "this round" : `to round ${last_round}`;
    paintOutline(pen, outline.map(pointOf), COLOUR.secret, [name, until].filter(Boolean).join(" · "));
  }
  for (const { feat, outline, caught, inHand } of aimedAreas.value) {
    const label = inHand ? `${feat.name} · catches ${caught.length}` : String(feat.name);
    paintOutline(pen, outline.map(pointOf), COLOUR.harm, label, inHand ? undefined : [6, 7]);
    for (const id of inHand ? caught : []) {
      const centre = centreOfToken(id);
      const radius = radiusOf(combatants.value[id]?.size ?? 1, pen.zoom);
      if (centre) pen.circle(pen.pixel(centre), radius + 4).edged(COLOUR.harm, 3);
    }
  }
}
