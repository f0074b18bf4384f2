/** The lowest layer, which changes least: the floor or map, the grid, drawings, the shroud and walls. */
import { HEX_ROW, hexCentre, swapped } from "../../geometry/grid";
import { type Box, clamp, type Point, pointOf } from "../../geometry/plane";
import { board, isGm } from "../../session";
import { COLOUR, type Pen } from "../canvas/pen";
import { boardBox, tool } from "../model/state";
import { paintDrawing } from "./drawings";
import { paintLights } from "./lights";
import { paintGmShroud, paintPlayersShroud } from "./shroud";
import { TEXTURE_CELL_PX, texture } from "./texture";
import type { MapTiles } from "./tiles";
import { paintWalls } from "./walls";

/** Closer together than this, grid lines would only grey the map. */
const GRID_FROM_PX = { square: 7, hex: 14, flat_hex: 14, none: Number.POSITIVE_INFINITY };

function paintFloor(pen: Pen): void {
  const floor = pen.ctx.createPattern(
    texture(board.value.grid === "square" ? "flagstones" : "rock"),
    "repeat",
  );
  pen.at(pen.pixel({ x: 0, y: 0 }), pen.zoom / TEXTURE_CELL_PX, () => {
    pen.ctx.fillStyle = floor ?? COLOUR.night;
    pen.ctx.fillRect(0, 0, board.value.columns * TEXTURE_CELL_PX, board.value.rows * TEXTURE_CELL_PX);
  });
}

/** Adds to the path the lines of a square grid that has a crossing at `origin`, across the screen. */
export function traceSquares({ ctx, viewport, density }: Pen, origin: Point, cellPx: number): void {
  const crisp = (value: number) => (Math.floor(value * density) + 0.5) / density;
  for (let x = origin.x % cellPx; x < viewport.width; x += cellPx) {
    ctx.moveTo(crisp(x), 0);
    ctx.lineTo(crisp(x), viewport.height);
  }
  for (let y = origin.y % cellPx; y < viewport.height; y += cellPx) {
    ctx.moveTo(0, crisp(y));
    ctx.lineTo(viewport.width, crisp(y));
  }
}

/** The same for a grid of hexes, of which one has its middle at `origin`. */
export function traceHexes({ ctx, viewport }: Pen, middle: Point, cellPx: number, flatTop: boolean): void {
  const turned = (point: Point) => (flatTop ? swapped(point) : point);
  const [origin, end] = [turned(middle), turned({ x: viewport.width, y: viewport.height })];
  const lineTo = (x: number, y: number) => (flatTop ? ctx.lineTo(y, x) : ctx.lineTo(x, y));
  const [half, side, rowPx] = [cellPx / 2, cellPx / Math.sqrt(3), cellPx * HEX_ROW];
  for (let row = Math.floor(-origin.y / rowPx) - 1; origin.y + (row - 1) * rowPx < end.y; row++) {
    const y = origin.y + row * rowPx;
    for (let x = ((origin.x + row * half) % cellPx) - cellPx; x < end.x + cellPx; x += cellPx) {
      // Three sides each; the neighbours bring the others.
      const start = turned({ x: x - half, y: y + side / 2 });
      ctx.moveTo(start.x, start.y);
      lineTo(x - half, y - side / 2);
      lineTo(x, y - side);
      lineTo(x + half, y - side / 2);
    }
  }
}

function paintGrid(pen: Pen): void {
  const { grid, map } = board.value;
  if (pen.zoom < GRID_FROM_PX[grid] || tool.value === "align") return;
  const { ctx } = pen;
  pen.within(boardBox.value, () => {
    ctx.globalAlpha = clamp(pen.zoom / 36, 0.3, 1);
    // A map can be too dark for a black line, so there a light one runs beside it.
    for (const colour of map ? ["#00000059", "#ffffff1f"] : ["#0000006b"]) {
      ctx.beginPath();
      if (grid === "square") traceSquares(pen, pen.pixel({ x: 0, y: 0 }), pen.zoom);
      else traceHexes(pen, pen.pixel(hexCentre(0, 0)), pen.zoom, grid === "flat_hex");
      pen.stroke(colour, 1);
      ctx.translate(1, 1);
    }
  });
}

function paintEdge(pen: Pen, box: Box): void {
  const [x, y, width, height] = pen.rectangle(box);
  pen.rounded({ x: x - 3, y: y - 3, width: width + 6, height: height + 6 }, 5);
  pen.stroke("#00000059", 14).stroke("#242836", 6).stroke(`${COLOUR.gold}4d`, 1);
}

/** On a transparent board only a map is ground; the rest is left to whatever lies behind the page. */
export function paintGround(pen: Pen, tiles: MapTiles, transparent: boolean): boolean {
  const { map, drawings } = board.value;
  pen.clear();
  if (!transparent) paintEdge(pen, boardBox.value);
  if (map) tiles.paint(pen, map);
  else if (!transparent) paintFloor(pen);
  if (map || !transparent) paintGrid(pen);
  paintLights(pen);
  if (isGm.value) paintGmShroud(pen);
  for (const drawing of Object.values(drawings)) {
    paintDrawing(pen, { ...drawing, points: drawing.points.map(pointOf) });
  }
  if (!isGm.value && (map || !transparent)) paintPlayersShroud(pen);
  paintWalls(pen);
  return false;
}
