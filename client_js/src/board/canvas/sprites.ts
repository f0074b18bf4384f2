/** Repaints only the parts of a canvas in which something has changed. */
import { type Box, overlaps, union } from "../../geometry/plane";
import type { Pen } from "./pen";

/** With more changed areas than this, painting everything is cheaper than finding what they touch. */
const MAX_AREAS = 48;

/** A sprite never changes: what looks different is a new sprite. */
export interface Sprite {
  /** Holds every pixel that `paint` touches. */
  readonly bounds: Box;
  paint(pen: Pen): void;
}

export class Stage {
  /** Each sprite with the number of the frame that last showed it. */
  private readonly shown = new Map<Sprite, number>();
  private frame = 0;

  /** Shows `sprites`, the last on top. */
  show(pen: Pen, sprites: readonly Sprite[], afresh: boolean): void {
    const changed = this.changedAreas(sprites);
    if (changed.length === 0 && !afresh) return;
    const areas = !afresh && changed.length <= MAX_AREAS ? changed : [{ x: 0, y: 0, ...pen.viewport }];
    const { ctx, density } = pen;
    ctx.save();
    ctx.beginPath();
    for (const { x, y, width, height } of areas) {
      // On whole canvas pixels, or the edge of the area would be blended with what was there.
      const [left, top] = [Math.floor(x * density), Math.floor(y * density)];
      const [right, bottom] = [Math.ceil((x + width) * density), Math.ceil((y + height) * density)];
      ctx.rect(left / density, top / density, (right - left) / density, (bottom - top) / density);
    }
    ctx.clip();
    pen.clear();
    const all = areas.reduce(union);
    for (const sprite of sprites) {
      const { bounds } = sprite;
      if (overlaps(all, bounds) && areas.some((area) => overlaps(area, bounds))) sprite.paint(pen);
    }
    ctx.restore();
  }

  private changedAreas(sprites: readonly Sprite[]): Box[] {
    const areas: Box[] = [];
    const frame = ++this.frame;
    for (const sprite of sprites) {
      if (!this.shown.has(sprite)) areas.push(sprite.bounds);
      this.shown.set(sprite, frame);
    }
    this.shown.forEach((last, sprite) => {
      if (last === frame) return;
      areas.push(sprite.bounds);
      this.shown.delete(sprite);
    });
    return areas;
  }
}
