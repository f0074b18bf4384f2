/** Turns the events of mouse, pen and fingers into gestures, pans and zooms. */
import { signal } from "@preact/signals";
import { panned, zoomed } from "../../geometry/camera";
import { between, clamp, distance, minus, type Point } from "../../geometry/plane";
import { canControl, hovered, isGm, may, select, selected, wouldTarget } from "../../session";
import { areaToAim } from "../model/areas";
import { chooseDoor, hoveredDoor } from "../model/doors";
import { keepFraming, steer, zoomBy } from "../model/framing";
import { placing } from "../model/placing";
import { ping } from "../model/signals";
import { camera, ignoresGrid, mouseAt, tool, viewport, wallStart } from "../model/state";
import { doorUnder, type Gesture, type Pointer, pointerOf, slackPx, tokenUnder } from "./gesture";
import { pan } from "./selecting";
import { GESTURES } from "./tools";

const LONG_PRESS_MS = 550;

interface Press {
  readonly pointerId: number;
  readonly start: Pointer;
  readonly gesture: Gesture;
  dragged: boolean;
}

export const press = signal<Press | null>(null);

export function begin(pointerId: number, start: Pointer, gesture: Gesture): void {
  cancelPress();
  keepFraming();
  press.value = { pointerId, start, gesture, dragged: false };
}

export function cancelPress(): void {
  if (press.value?.dragged) press.value.gesture.cancel?.();
  press.value = null;
}

export function advance(pointerId: number, pointer: Pointer): void {
  const current = press.value;
  if (current?.pointerId !== pointerId) return;
  current.dragged ||= distance(pointer.pixel, current.start.pixel) > slackPx(pointer);
  if (current.dragged) current.gesture.drag?.(pointer);
}

export function finish(pointerId: number, pointer: Pointer): void {
  const current = press.value;
  if (current?.pointerId !== pointerId) return;
  press.value = null;
  if (current.dragged) current.gesture.drop?.(pointer);
  else current.gesture.tap?.(pointer);
}

/** The other button selects whatever it is pressed on, even a foe that a click would attack, or ends a wall. */
function panOrSelect(start: Pointer): Gesture {
  const [id, door] = [tokenUnder(start), doorUnder(start)];
  const tap = () => {
    if (wallStart.value) wallStart.value = null;
    else if (door) chooseDoor(door);
    else if (id) select([id]);
  };
  return { ...pan(start), tap };
}

/** Holding a finger still does what Shift and a double click do for a mouse. */
function longPress(pointer: Pointer): void {
  const [id, door] = [tokenUnder(pointer), doorUnder(pointer)];
  cancelPress();
  if (door && isGm.value) chooseDoor(door);
  else if (!id) ping(pointer.at);
  else if (wouldTarget(id) || !canControl(id)) select([id]);
  else select([...new Set([...selected.value, id])]);
}

function pinch(from: Point, to: Point, pivot: Point): void {
  const [before, after] = [between(from, pivot, 0.5), between(to, pivot, 0.5)];
  const factor = distance(to, pivot) / Math.max(distance(from, pivot), 1);
  steer(panned(zoomed(camera.value, factor, before, viewport.value), minus(after, before)));
}

function cursorOver(id: string | null): string {
  if (tool.value !== "select" || areaToAim.value || (id && wouldTarget(id))) return "crosshair";
  if (id) return may(id, "move") ? "grab" : "pointer";
  return placing.value.length > 0 ? "crosshair" : hoveredDoor.value ? "pointer" : "";
}

export function listenToPointers(surface: HTMLElement): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, passive: false };
  const on = <K extends keyof HTMLElementEventMap>(type: K, run: (event: HTMLElementEventMap[K]) => void) =>
    surface.addEventListener(type, run, options);
  const fingers = new Map<number, Point>();
  let spaceHeld = false;

  on("pointerdown", (event) => {
    const pointer = pointerOf(event, surface);
    surface.setPointerCapture(event.pointerId);

    if (pointer.touch) fingers.set(event.pointerId, pointer.pixel);
    if (fingers.size > 1) return cancelPress();
    const start =
      event.button === 2 ? panOrSelect : event.button === 1 || spaceHeld ? pan : GESTURES[tool.value];
    begin(event.pointerId, pointer, start(pointer));
    const began = press.value;
    if (!pointer.touch || tool.value !== "select") return;
    setTimeout(() => press.value === began && !began?.dragged && longPress(pointer), LONG_PRESS_MS);
  });

  on("pointermove", (event) => {
    const pointer = pointerOf(event, surface);
    const last = fingers.get(event.pointerId);
    const pivot = [...fingers].find(([pointerId]) => pointerId !== event.pointerId)?.[1];
    if (last) fingers.set(event.pointerId, pointer.pixel);
    if (last && pivot) pinch(last, pointer.pixel, pivot);
    else if (press.value) advance(event.pointerId, pointer);
    else if (!pointer.touch) {
      mouseAt.value = pointer.at;
      ignoresGrid.value = pointer.free;
      hoveredDoor.value = (tool.value === "select" && doorUnder(pointer)?.id) || null;
      hovered.value = tool.value === "select" && !hoveredDoor.value ? tokenUnder(pointer) : null;
      surface.style.cursor = spaceHeld ? "grab" : cursorOver(hovered.value);
    }
  });

  on("pointerup", (event) => {
    fingers.delete(event.pointerId);
    finish(event.pointerId, pointerOf(event, surface));
  });
  on("pointercancel", (event) => {
    fingers.delete(event.pointerId);
    cancelPress();
  });
  on("pointerleave", () => {
    hovered.value = hoveredDoor.value = mouseAt.value = null;
  });
  on("dblclick", (event) => {
    const pointer = pointerOf(event, surface);
    if (tool.value === "select" && !tokenUnder(pointer) && !doorUnder(pointer)) ping(pointer.at);
  });
  on("contextmenu", (event) => event.preventDefault());
  // Chromium would take a quick drag for a fling, and swallow the next tap to stop it.
  on("touchmove", (event) => event.preventDefault());
  // The middle button would otherwise start the browser's own scrolling.
  on("mousedown", (event) => event.button === 1 && event.preventDefault());

  on("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a trackpad comes as small steps of the wheel with Ctrl.
    zoomBy(
      Math.exp(-clamp(pixels * (event.ctrlKey ? 0.01 : 0.002), -0.3, 0.3)),
      pointerOf(event, surface).pixel,
    );
  });

  const onSpace = (event: KeyboardEvent) => {
    if (event.key !== " ") return;
    spaceHeld = event.type === "keydown";
    surface.style.cursor = spaceHeld ? "grab" : "";
    if (event.target === surface) event.preventDefault();
  };
  addEventListener("keydown", onSpace, { ...options, capture: true });
  addEventListener("keyup", onSpace, { ...options, capture: true });
  const onBlur = () => {
    spaceHeld = false;
  };
  addEventListener("blur", onBlur, options);

  return () => {
    listening.abort();
    cancelPress();
  };
}
