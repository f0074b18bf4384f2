/** Which tiles of a map to show. Level 0 is full size and each next one half, until one tile holds it all. */

import { type Box, clamp, type Point, pointOf } from "./plane";

export interface Placed {
  readonly width_px: number;
  readonly height_px: number;
  readonly cell_px: number;
  readonly offset: readonly number[];
}

export interface Tile extends Point {
  readonly level: number;
}

const TILE_PX = 512;

export const mapBox = (map: Placed): Box => ({
  ...pointOf(map.offset),
  width: map.width_px / map.cell_px,
  height: map.height_px / map.cell_px,
});

export const topLevel = (map: Placed) =>
  Math.max(Math.ceil(Math.log2(Math.max(map.width_px, map.height_px) / TILE_PX)), 0);

/** The level whose pixels are nearest in size to those of a canvas with `canvasPx` to a cell. */
export const levelFor = (map: Placed, canvasPx: number) =>
  clamp(Math.round(Math.log2(map.cell_px / canvasPx)), 0, topLevel(map));

const tileCells = (map: Placed, level: number) => (TILE_PX * 2 ** level) / map.cell_px;

/** The part of the board that a tile shows; those at the right and bottom edges are smaller. */
export function tileBox(map: Placed, tile: Tile): Box {
  const [whole, side] = [mapBox(map), tileCells(map, tile.level)];
  return {
    x: whole.x + tile.x * side,
    y: whole.y + tile.y * side,
    width: Math.min(side, whole.width - tile.x * side),
    height: Math.min(side, whole.height - tile.y * side),
  };
}

export function tilesIn(map: Placed, level: number, box: Box): Tile[] {
  const [whole, side] = [mapBox(map), tileCells(map, level)];
  const span = (from: number, length: number, totalPx: number) => {
    const first = Math.max(Math.floor(from / side), 0);
    const stop = Math.min(Math.ceil((from + length) / side), Math.ceil(totalPx / (TILE_PX * 2 ** level)));
    return Array.from({ length: Math.max(stop - first, 0) }, (_, index) => first + index);
  };
  const columns = span(box.x - whole.x, box.width, map.width_px);
  return span(box.y - whole.y, box.height, map.height_px).flatMap((y) =>
    columns.map((x) => ({ level, x, y })),
  );
}

export const parentOf = ({ level, x, y }: Tile): Tile => ({ level: level + 1, x: x >> 1, y: y >> 1 });
