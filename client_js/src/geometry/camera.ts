/** What part of the board is on the screen. */

import { type Box, between, clamp, middleOf, minus, type Point, plus, times } from "./plane";

/** The cell in the middle of the screen, and the width of a cell in CSS pixels. */
export interface Camera extends Point {
  readonly zoom: number;
}

export interface Viewport {
  readonly width: number;
  readonly height: number;
}

export const MIN_ZOOM = 0.2;
export const MAX_ZOOM = 400;

const middlePx = (viewport: Viewport): Point => ({ x: viewport.width / 2, y: viewport.height / 2 });

export const toScreen = (point: Point, camera: Camera, viewport: Viewport): Point =>
  plus(times(minus(point, camera), camera.zoom), middlePx(viewport));

export const toBoard = (pixel: Point, camera: Camera, viewport: Viewport): Point =>
  plus(times(minus(pixel, middlePx(viewport)), 1 / camera.zoom), camera);

export const visibleBox = (camera: Camera, viewport: Viewport): Box => ({
  ...toBoard({ x: 0, y: 0 }, camera, viewport),
  width: viewport.width / camera.zoom,
  height: viewport.height / camera.zoom,
});

export const panned = (camera: Camera, byPx: Point): Camera => ({
  ...minus(camera, times(byPx, 1 / camera.zoom)),
  zoom: camera.zoom,
});

/** Zooms so that what is under `pixel` stays there. */
export function zoomed(camera: Camera, factor: number, pixel: Point, viewport: Viewport): Camera {
  const zoom = clamp(camera.zoom * factor, MIN_ZOOM, MAX_ZOOM);
  return { ...between(toBoard(pixel, camera, viewport), camera, camera.zoom / zoom), zoom };
}

export function fitted(box: Box, viewport: Viewport, closest: number): Camera {
  const zoom = Math.min(viewport.width / box.width, viewport.height / box.height);
  return { ...middleOf(box), zoom: clamp(zoom, MIN_ZOOM, closest) };
}

/** Keeps the middle of the screen on the board, so that nobody loses it. */
export const keptOnBoard = (camera: Camera, board: Box): Camera => ({
  x: clamp(camera.x, board.x, board.x + board.width),
  y: clamp(camera.y, board.y, board.y + board.height),
  zoom: camera.zoom,
});

/** Slides the camera to show as little as it can of what lies beyond the board. */
export function keptInsideEdges(camera: Camera, board: Box, viewport: Viewport): Camera {
  const along = (value: number, start: number, length: number, lengthPx: number) => {
    const half = Math.min(lengthPx / camera.zoom, length) / 2;
    return clamp(value, start + half, start + length - half);
  };
  return {
    x: along(camera.x, board.x, board.width, viewport.width),
    y: along(camera.y, board.y, board.height, viewport.height),
    zoom: camera.zoom,
  };
}

export const cameraBetween = (from: Camera, to: Camera, share: number): Camera => ({
  ...between(from, to, share),
  zoom: from.zoom * (to.zoom / from.zoom) ** share,
});

const MAX_CANVAS_PX = 4096;

/** Canvas pixels for each CSS pixel. Phones refuse canvases over 4096 pixels a side. */
export const density = (viewport: Viewport, deviceRatio: number) =>
  Math.min(deviceRatio, MAX_CANVAS_PX / Math.max(viewport.width, viewport.height, 1));
