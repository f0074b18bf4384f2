/** The top layer: aids for aiming and measuring, and the preview of the current gesture. */

import { centreOf } from "../../geometry/grid";
import { bearing, contains, distance, offsetBy, type Point } from "../../geometry/plane";
import { cellsIn, lengthInWords } from "../../geometry/ruler";
import { actors, board, combatants, hovered, needsWay, past, wouldTarget } from "../../session";
import { COLOUR, type Pen } from "../canvas/pen";
import { areaToAim } from "../model/areas";
import { drags, rulers } from "../model/signals";
import { centreOfToken, gesturePreview, held, ruler, tool, toolPreview } from "../model/state";
import { paintBlows, paintPings } from "./animations";
import { paintAreas } from "./areas";
import { arrowSprite } from "./arrow";
import { paintRuler } from "./drawings";
import { facingHandle } from "./handle";
import { paintKnobs } from "./knobs";
import { radiusOf } from "./token";

const bandsOf = (id: string) =>
  (combatants.value[id]?.ranges ?? []).map((metres) => cellsIn(metres, board.value));

function paintRanges(pen: Pen, id: string): void {
  const centre = centreOfToken(id);
  if (!centre) return;
  const towardsMiddle = distance(centre, pen.camera) < 1 ? -Math.PI / 2 : bearing(centre, pen.camera);
  for (const cells of bandsOf(id)) {
    pen
      .circle(pen.pixel(centre), cells * pen.zoom)

      .edged(`${COLOUR.bright}b0`, 1.5);
    const label = [-0.5, 0.5, 0].map((turn) => offsetBy(centre, towardsMiddle + turn, cells));
    const seen = label.find((point) => contains(pen.visible, point));
    if (seen) pen.tag(lengthInWords(cells, board.value), pen.pixel(seen), COLOUR.bright);
  }
}

function rangeInWords(actor: string, cells: number): string {
  const bands = bandsOf(actor);
  const band = bands.findIndex((end) => cells <= end + 1e-6);
  const length = lengthInWords(cells, board.value);
  if (bands.length === 0) return length;
  return `${length} · ${band < 0 ? "out of range" : `range ${band + 1} of ${bands.length}`}`;
}

const heightOf = (id: string) => combatants.value[id]?.elevation ?? 0;

function paintAim(pen: Pen, target: string): void {
  const endAt = (id: string, centre: Point) => ({
    ...pen.pixel(centre),
    radius: radiusOf(combatants.value[id]?.size ?? 1, pen.zoom),
  });
  const to = centreOfToken(target);
  for (const actor of actors.value) {
    const from = centreOfToken(actor);
    if (!from || !to || actor === target) continue;
    arrowSprite(endAt(actor, from), endAt(target, to), COLOUR.text, false).paint(pen);
    if (actors.value.length > 1) continue;
    const { x, y, radius } = endAt(target, to);
    const cells = Math.hypot(distance(from, to), heightOf(actor) - heightOf(target));
    pen.tag(rangeInWords(actor, cells), { x, y: y - Math.max(radius * 0.8, 26) });
  }
}

function paintDraggers(pen: Pen): void {
  for (const [id, { at, from, by }] of drags.entries.value) {
    const combatant = combatants.value[id];
    if (!combatant || from !== String(combatant.at) || held.value.has(id) || !contains(pen.visible, at))
      continue;
    const { x, y } = pen.pixel(centreOf(at, combatant.size));
    const radius = radiusOf(combatant.size, pen.zoom);
    if (needsWay.value) pen.circle({ x, y }, radius).fill(`${COLOUR.past}30`).edged(COLOUR.past, 1.5, [5, 6]);
    pen.tag(by, { x, y: y - radius - 18 }, COLOUR.past);
  }
}

export function paintOverlay(pen: Pen): boolean {
  pen.clear();
  paintAreas(pen);
  if (tool.value === "select" || tool.value === "walls") paintKnobs(pen);
  toolPreview.value?.(pen);
  if (tool.value === "select" && !gesturePreview.value) {
    const [actor, second] = actors.value;
    if (actor && !second) paintRanges(pen, actor);
    if (hovered.value && !areaToAim.value && wouldTarget(hovered.value)) paintAim(pen, hovered.value);
    const handle = facingHandle();
    if (handle) pen.circle(pen.pixel(handle.at), 5).fill("#ffffff").stroke(COLOUR.night, 2);
  }
  if (!past.value) paintDraggers(pen);
  for (const { points, by } of rulers.entries.value.values()) paintRuler(pen, points, by);
  paintRuler(pen, ruler.value);
  gesturePreview.value?.(pen);
  return [paintBlows(pen), paintPings(pen)].includes(true);
}
