/** What lies over the ground: fog, and with sight the dark of what is unknown or only remembered. */
import { computed } from "@preact/signals";
import { rectanglesOf } from "../../geometry/fog";
import { outlinesOf } from "../../geometry/outlines";
import { MAX_CELLS, type Point, union } from "../../geometry/plane";
import { mapBox } from "../../geometry/tiles";
import { board, explored, hasCover, hasFog, inSight } from "../../session";
import { COLOUR, Pen } from "../canvas/pen";
import { boardBox } from "../model/state";
import { TEXTURE_CELL_PX, texture } from "./texture";

/** The shroud is painted on a coarse canvas of its own, which is quick and softens its edges. */
const DENSITY = 0.5;
/** Ever wider, faint lines along an edge soften it at a small part of a blur's cost. The widths are in cells. */
const SOFT_EDGES = { sight: [0.12, 0.3], light: [0.25, 0.6, 1, 1.5], unknown: [0.08, 0.18, 0.3] };
/** With more corners than this in an outline, its soft edge would cost frames. */
const MOST_SOFT_CORNERS = 3000;

interface Outline {
  readonly path: Path2D;
  /** The same within a frame round the largest board. */
  readonly outside: Path2D;
  readonly corners: number;
}

function outlineOf(loops: readonly Point[][]): Outline {
  const path = new Path2D();
  for (const loop of loops) {
    for (const [index, { x, y }] of loop.entries()) path[index ? "lineTo" : "moveTo"](x, y);
  }
  const outside = new Path2D(path);
  outside.rect(-1, -1, MAX_CELLS + 2, MAX_CELLS + 2);
  return { path, outside, corners: loops.reduce((sum, loop) => sum + loop.length, 0) };
}

const [fog, fineFog] = [computed(() => board.value.fog), computed(() => board.value.fine_fog)];
const fogOutline = computed(() => outlineOf(outlinesOf(fineFog.value, rectanglesOf(fog.value))));
const exploredOutline = computed(() => outlineOf(outlinesOf(explored.value)));
export const sightOutline = computed(() => outlineOf(outlinesOf(inSight.value)));

function fillOutside({ ctx }: Pen, { outside }: Outline, style: string | CanvasPattern): void {
  ctx.fillStyle = style;
  ctx.fill(outside, "evenodd");
}

function soften({ ctx, zoom }: Pen, { path, corners }: Outline, colour: string, widths: number[]): void {
  ctx.strokeStyle = colour;
  ctx.lineJoin = "bevel";
  ctx.lineCap = "butt";
  for (const width of corners > MOST_SOFT_CORNERS ? [] : widths) {
    ctx.lineWidth = width;
    if (width * zoom * DENSITY > 1.5) ctx.stroke(path);
  }
}

/** Makes all that has been painted so far see-through. */
function fade({ ctx, visible }: Pen, opacity: number): void {
  ctx.globalCompositeOperation = "destination-out";
  ctx.fillStyle = `rgb(0 0 0 / ${1 - opacity})`;
  ctx.fillRect(visible.x - 1, visible.y - 1, visible.width + 2, visible.height + 2);
  ctx.globalCompositeOperation = "source-over";
}

let veil: HTMLCanvasElement | undefined;

/** Paints in cells on the coarse canvas, and lays that over the board and its map. */
function paintCoarsely(pen: Pen, paint: (coarse: Pen) => void): void {
  veil ??= document.createElement("canvas");
  const [width, height] = [Math.ceil(pen.viewport.width * DENSITY), Math.ceil(pen.viewport.height * DENSITY)];
  if (veil.width !== width || veil.height !== height) Object.assign(veil, { width, height });
  const ctx = veil.getContext("2d");
  if (!ctx) return;
  const coarse = new Pen(ctx, pen.camera, pen.viewport, DENSITY, pen.now);
  coarse.clear();
  coarse.inCells(() => paint(coarse));
  const { map } = board.value;
  pen.within(map ? union(boardBox.value, mapBox(map)) : boardBox.value, () =>
    pen.ctx.drawImage(ctx.canvas, 0, 0, width / DENSITY, height / DENSITY),
  );
}

export function paintPlayersShroud(pen: Pen): void {
  if (!hasCover.value) return;
  paintCoarsely(pen, (coarse) => {
    const { ctx } = coarse;
    const { sight, dark, map } = board.value;
    const mist = ctx.createPattern(texture("mist"), "repeat");
    mist?.setTransform(new DOMMatrix().scale(2 / TEXTURE_CELL_PX));
    // The mist is soft already.
    ctx.imageSmoothingEnabled = false;
    if (sight) {
      fillOutside(coarse, sightOutline.value, "#0e1222");
      soften(coarse, sightOutline.value, "#0e122238", SOFT_EDGES[dark ? "light" : "sight"]);
      // The bare floor is dark already.
      fade(coarse, map ? 0.64 : 0.5);
      soften(coarse, exploredOutline.value, "#13162150", SOFT_EDGES.unknown);
      fillOutside(coarse, exploredOutline.value, mist ?? COLOUR.night);
    }
    if (!hasFog.value) return;
    soften(coarse, fogOutline.value, "#13162150", SOFT_EDGES.unknown);
    ctx.fillStyle = mist ?? COLOUR.night;
    ctx.fill(fogOutline.value.path, "evenodd");
  });
}

function hatching({ ctx, zoom }: Pen): CanvasPattern | null {
  const tile = new OffscreenCanvas(12, 12);
  const lines = tile.getContext("2d");
  if (lines) {
    lines.fillStyle = "#120f24a8";
    lines.fillRect(0, 0, 12, 12);
    lines.strokeStyle = `${COLOUR.secret}40`;
    lines.stroke(new Path2D("M0 12L12 0"));
  }
  const pattern = ctx.createPattern(tile, "repeat");
  pattern?.setTransform(new DOMMatrix().scale(1 / zoom));
  return pattern;
}

/** The GM sees through it all. `.board-legend` in board.css shows the same three looks. */
export function paintGmShroud(pen: Pen): void {
  const { ctx } = pen;
  pen.inCells(() => {
    if (!hasFog.value) return;
    ctx.fillStyle = hatching(pen) ?? COLOUR.plate;
    ctx.fill(fogOutline.value.path, "evenodd");
  });
  // While nobody looks, a shade over everything would only be in the way of preparing.
  if (exploredOutline.value.corners === 0) return;
  paintCoarsely(pen, (coarse) => {
    fillOutside(coarse, sightOutline.value, "#0e122240");
    fillOutside(coarse, exploredOutline.value, "#3a247859");
  });
  pen.inCells(() => {
    ctx.strokeStyle = `${COLOUR.bright}d0`;
    ctx.lineWidth = (sightOutline.value.corners > MOST_SOFT_CORNERS ? 1 / pen.density : 1.5) / pen.zoom;
    ctx.stroke(sightOutline.value.path);
  });
}
