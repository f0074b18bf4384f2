/** Worn stone for a board without a map, and mist for fog. Each repeats without a seam. */

const TEXTURE_CELLS = 12;
export const TEXTURE_CELL_PX = 64;
const SIDE_PX = TEXTURE_CELLS * TEXTURE_CELL_PX;

/** Numbers from 0 to 1 that are the same for every viewer. */
function sequence(): () => number {
  let state = 20;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

function stain(ctx: CanvasRenderingContext2D, next: () => number, base: string, tints: string[]): void {
  ctx.fillStyle = base;
  ctx.fillRect(0, 0, SIDE_PX, SIDE_PX);
  for (let count = 0; count < 130; count++) {
    const [x, y, radius] = [next() * SIDE_PX, next() * SIDE_PX, 20 + next() ** 2 * 150];
    const tint = tints[count % tints.length];
    // A stain that crosses an edge comes back in at the other.
    for (const left of [x, x + (x < SIDE_PX / 2 ? SIDE_PX : -SIDE_PX)]) {
      for (const top of [y, y + (y < SIDE_PX / 2 ? SIDE_PX : -SIDE_PX)]) {
        const blot = ctx.createRadialGradient(left, top, 0, left, top, radius);
        blot.addColorStop(0, `${tint}24`);
        blot.addColorStop(1, `${tint}00`);
        ctx.fillStyle = blot;
        ctx.fillRect(left - radius, top - radius, 2 * radius, 2 * radius);
      }
    }
  }
}

function weather(ctx: CanvasRenderingContext2D, next: () => number): void {
  for (let count = 0; count < 5000; count++) {
    ctx.fillStyle = count % 2 ? "#ffffff0b" : "#00000018";
    ctx.fillRect(next() * SIDE_PX, next() * SIDE_PX, 1 + next() * 2, 1 + next() * 1.5);
  }
  ctx.strokeStyle = "#0000002e";
  for (let count = 0; count < 26; count++) {
    let [x, y, heading] = [50 + next() * (SIDE_PX - 100), 50 + next() * (SIDE_PX - 100), next() * 7];
    ctx.beginPath();
    for (let joint = 0; joint < 6; joint++) {
      ctx.lineTo(x, y);
      heading += next() * 1.6 - 0.8;
      x += Math.cos(heading) * 7;
      y += Math.sin(heading) * 7;
    }
    ctx.stroke();
  }
}

function layFlagstones(ctx: CanvasRenderingContext2D, next: () => number): void {
  for (let y = 0; y < SIDE_PX; y += TEXTURE_CELL_PX) {
    for (let x = 0; x < SIDE_PX; x += TEXTURE_CELL_PX) {
      const slab = ctx.createLinearGradient(x, y, x + TEXTURE_CELL_PX / 2, y + TEXTURE_CELL_PX);
      slab.addColorStop(0, `rgb(255 240 215 / ${0.015 + next() * 0.05})`);
      slab.addColorStop(1, `rgb(0 0 0 / ${next() * 0.1})`);
      ctx.fillStyle = slab;
      ctx.beginPath();
      ctx.roundRect(x + 1.5, y + 1.5, TEXTURE_CELL_PX - 3, TEXTURE_CELL_PX - 3, 4);
      ctx.fill();
    }
  }
}

type Texture = "flagstones" | "rock" | "mist";

const made = new Map<Texture, HTMLCanvasElement>();

export function texture(kind: Texture): HTMLCanvasElement {
  const known = made.get(kind);
  if (known) return known;
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE_PX, height: SIDE_PX });
  const [ctx, next] = [canvas.getContext("2d"), sequence()];
  if (ctx && kind === "mist") {
    stain(ctx, next, "#131621", ["#39405c", "#07080d"]);
  } else if (ctx) {
    stain(ctx, next, "#363738", ["#7d705a", "#141822", "#55634e", "#141822", "#626879"]);
    weather(ctx, next);
    if (kind === "flagstones") layFlagstones(ctx, next);
  }
  made.set(kind, canvas);
  return canvas;
}
