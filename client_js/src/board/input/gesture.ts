/** The pointer and gesture types that every tool uses. */

import { signal } from "@preact/signals";
import { toBoard } from "../../geometry/camera";
import { distance, type Point } from "../../geometry/plane";
import { combatants, type PlacedDoor } from "../../session";
import type { Pen } from "../canvas/pen";
import { doorAt } from "../model/doors";
import { camera, centreOfToken, gesturePreview, stacking, viewport } from "../model/state";

export interface Pointer {
  readonly pixel: Point;
  readonly at: Point;
  readonly touch: boolean;
  /** Shift, Ctrl or Command: add to the selection. */
  readonly adds: boolean;
  /** Alt: ignore the grid. */
  readonly free: boolean;
}

/** One press of a pointer. It ends in exactly one of `tap`, `drop` and `cancel`. */
export interface Gesture {
  drag?(pointer: Pointer): void;
  drop?(pointer: Pointer): void;
  tap?(pointer: Pointer): void;
  cancel?(): void;
}

/** What a press does with a tool whose code is fetched when it is picked up. */
export const lazyGesture = signal<((start: Pointer) => Gesture) | null>(null);

/** A press that wanders less than this is still a tap. */
export const slackPx = (pointer: Pointer) => (pointer.touch ? 9 : 4);

export function pointerOf(event: MouseEvent, surface: Element): Pointer {
  const { left, top } = surface.getBoundingClientRect();
  const pixel = { x: event.clientX - left, y: event.clientY - top };
  return {
    pixel,
    at: toBoard(pixel, camera.value, viewport.value),
    touch: "pointerType" in event && event.pointerType === "touch",
    adds: event.shiftKey || event.ctrlKey || event.metaKey,
    free: event.altKey,
  };
}

/** The topmost token under the pointer, or else the nearest that a fingertip would cover. */
export function tokenUnder({ at, touch }: Pointer): string | null {
  let nearest = { id: null as string | null, gap: (touch ? 10 : 2) / camera.value.zoom };
  for (const id of stacking.value.toReversed()) {
    const centre = centreOfToken(id);
    const gap = centre ? distance(at, centre) - (combatants.value[id]?.size ?? 1) / 2 : nearest.gap;
    if (gap <= 0) return id;
    if (gap < nearest.gap) nearest = { id, gap };
  }
  return nearest.id;
}

/** A token that lies over a door gets the click, except on its very rim. */
export function doorUnder(pointer: Pointer): PlacedDoor | undefined {
  const id = tokenUnder(pointer);
  const centre = id && centreOfToken(id);
  const isOnToken = centre && distance(centre, pointer.at) < (combatants.value[id]?.size ?? 1) * 0.42;
  return isOnToken ? undefined : doorAt(pointer.at, pointer.touch ? 12 : 3);
}

export function showPreview(paint: ((pen: Pen) => void) | null): void {
  gesturePreview.value = paint;
}

export const clearPreview = () => showPreview(null);

/** Keeps the preview until the server has answered, so that nothing blinks in between. */
export async function clearPreviewAfter(answer: Promise<unknown>): Promise<void> {
  const shown = gesturePreview.value;
  await answer;
  if (gesturePreview.value === shown) clearPreview();
}
