/** On a dark board, the warm glow of torches and lights on the ground that is in sight. Only the GM is told of lights. */
import { around, overlaps, pointOf } from "../../geometry/plane";
import { board, combatants, stableComputed } from "../../session";
import type { Pen } from "../canvas/pen";
import { sightOutline } from "./shroud";

/** Each glow is a gradient over much of the screen, and more than a few would cost frames. */
const MOST_GLOWS = 8;
const GLOW_CELLS = 3.5;

const flames = stableComputed(() => {
  const { sight, dark, lights, map } = board.value;
  if (!sight || !dark) return [];
  const torches = Object.values(combatants.value).flatMap(({ at, size, torch }) =>
    at && torch ? { at: at.map((each) => each + size / 2), range: torch } : [],
  );
  // A map has its lights painted on it.
  return [...torches, ...(map ? [] : Object.values(lights))];
});

export function paintLights(pen: Pen): void {
  const glows = flames.value.map(({ at, range }) => ({
    at: pointOf(at),
    radius: Math.min(range, GLOW_CELLS),
  }));
  const shown = glows.filter(({ at, radius }) => overlaps(around(at, radius), pen.visible));
  if (shown.length === 0) return;
  pen.inCells(() => {
    pen.ctx.clip(sightOutline.value.path, "evenodd");
    for (const { at, radius } of shown.slice(0, MOST_GLOWS)) {
      const glow = pen.ctx.createRadialGradient(at.x, at.y, 0, at.x, at.y, radius);
      glow.addColorStop(0, "#ffb45c59");
      glow.addColorStop(1, "#ffb45c00");
      pen.circle(at, radius).ctx.fillStyle = glow;
      pen.ctx.fill();
    }
  });
}
