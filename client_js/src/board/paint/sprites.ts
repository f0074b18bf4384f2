/** Repaints only the parts of a canvas in which something has changed. */
import { type Box, overlaps } from "../geometry/plane";
import type { Pen } from "./pen";

/** With more changed areas than this, painting everything is cheaper than finding what they touch. */
const MAX_AREAS = 48;

export interface Sprite {
  /** Holds every pixel that `paint` touches. */
  readonly bounds: Box;
  /** All that `paint` depends on. The sprite is left alone while each item stays the same. */
  readonly look: readonly unknown[];
  paint(pen: Pen): void;
}

const alike = (a: readonly unknown[], b: readonly unknown[]) => a.every((item, index) => item === b[index]);

export class Stage {
  private shown: ReadonlyMap<string, Sprite> = new Map();
  private setting: readonly unknown[] = [];

  /** Shows `sprites`, the last on top. All are painted afresh if an item of `setting` has changed. */
  show(pen: Pen, sprites: ReadonlyMap<string, Sprite>, setting: readonly unknown[]): void {
    const changed = alike(setting, this.setting) ? this.changedAreas(sprites) : null;
    this.shown = sprites;
    this.setting = setting;
    if (changed?.length === 0) return;
    const areas = changed && changed.length <= MAX_AREAS ? changed : [{ x: 0, y: 0, ...pen.viewport }];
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
    for (const sprite of sprites.values()) {
      if (areas.some((area) => overlaps(area, sprite.bounds))) sprite.paint(pen);
    }
    ctx.restore();
  }

  private changedAreas(sprites: ReadonlyMap<string, Sprite>): Box[] {
    const areas: Box[] = [];
    sprites.forEach((sprite, key) => {
      const old = this.shown.get(key);
      if (old === sprite || (old && alike(old.look, sprite.look))) return;
      areas.push(sprite.bounds);
      if (old) areas.push(old.bounds);
    });
    this.shown.forEach((old, key) => {
      if (!sprites.has(key)) areas.push(old.bounds);
    });
    return areas;
  }
}
