/** The way of a token that is being dragged, and its length against how far the token can go in a round. */
import { centreOf } from "../../geometry/grid";
import { boxBetween, distance, type Point, plus, pointOf } from "../../geometry/plane";
import { countedLength, countsSquares, lengthInWords, pathLength, pathUpTo } from "../../geometry/ruler";
import { acting, board, byTurns, combatants, hasBegun, isBetweenFights, isGm, needsWay } from "../../session";
import { COLOUR, type Pen } from "../canvas/pen";
import { type WayFinder, whyNoWay } from "../model/ways";
import { radiusOf } from "./token";

/** Turn by turn, it is what is left in the token's own turn. At any other time the token is only being placed. */
function speedOf(id: string): number | null {
  const { speed = null, left } = combatants.value[id] ?? {};
  if (byTurns.value) return acting.value.includes(id) ? (left?.move ?? null) : null;
  return hasBegun.value && !isBetweenFights.value ? speed : null;
}

/** The token is held at `at`, and would come to `rest` if it were dropped. */
export function paintWay(pen: Pen, id: string, at: Point, rest: Point, finder: WayFinder): void {
  const combatant = combatants.value[id];
  if (!combatant) return;
  const { size } = combatant;
  const found = finder.found.value;
  const pixelOf = (corner: Point) => pen.pixel(centreOf(corner, size));
  const radius = radiusOf(size, pen.zoom);
  // A finger hides more than a mouse does, and the words must be above both.
  const say = (words: string, colour: string) =>
    pen.tag(words, { x: pixelOf(at).x, y: pixelOf(at).y - Math.max(radius, 22) - 26 }, colour);
  const isRefused = found?.way === null && !isGm.value;
  if (distance(at, rest) > 0.1)
    pen.circle(pixelOf(rest), radius * 1.12).edged(isRefused ? COLOUR.harm : "#ffffffb0", 1.5, [5, 6]);
  if (isRefused) say(whyNoWay(id, found.goal), COLOUR.harm);
  if (isRefused || !combatant.at) return;

  const origin = pointOf(combatant.at);
  const way = found?.way ?? [origin, rest];
  const [length, cells] = [pathLength(way), countedLength(way, board.value)];
  const speed = speedOf(id);
  const isTooFar = speed !== null && cells > speed + 0.01;
  if (speed !== null && !needsWay.value) {
    const corners = [-1, 1].map((sign) =>
      pixelOf(plus(origin, { x: sign * (speed + size / 2), y: sign * (speed + size / 2) })),
    );
    if (countsSquares(board.value)) pen.rounded(boxBetween(...(corners as [Point, Point])), 4);
    else pen.circle(pixelOf(origin), speed * pen.zoom);
    pen.fill(`${COLOUR.heal}14`).edged(`${COLOUR.heal}c0`, 1.5);
  }
  // The line stops at the rim of the token, and so leaves its face clear.
  const shown = pathUpTo(way, Math.max(length - size / 2, 0));
  const within = isTooFar ? pathUpTo(shown, (speed * length) / cells) : shown;
  const colour = speed === null ? COLOUR.text : COLOUR.heal;
  if (isTooFar) pen.path(shown.map(pixelOf)).edged(COLOUR.harm, 2.5, [2, 8]);
  pen.path(within.map(pixelOf)).edged(colour, 2.5, found?.way === null ? [2, 8] : undefined);
  for (const end of isTooFar ? [origin, ...within.slice(-1)] : [origin])
    pen.circle(pixelOf(end), 4.5).fill(colour).stroke(COLOUR.night, 1.5);
  const lengths = [cells, speed].flatMap((each) => (each === null ? [] : lengthInWords(each, board.value)));
  const words = lengths.join(" of ") + (found?.way === null ? " · through walls" : "");
  say(words, isTooFar ? COLOUR.harm : COLOUR.text);
}
