/** Opening and changing doors, and the knobs by which they are pointed at. */
import { computed, signal } from "@preact/signals";
import { centreOf } from "../../geometry/grid";
import {
  bearing,
  between,
  clamp,
  distance,
  distanceToSegment,
  offsetBy,
  type Point,
} from "../../geometry/plane";
import { canAct, doors, isGm, type PlacedDoor, type SetDoor, select, send } from "../../session";
import { toast } from "../../ui";
import { movable } from "./actions";
import { camera, footprints } from "./state";

/** Below this zoom, knobs would hide the rooms. */
const KNOBS_FROM_PX = 12;

export const hoveredDoor = signal<string | null>(null);
/** The door that the GM has picked, to lock it or make it secret. */
export const chosenDoor = signal<string | null>(null);

export const knobRadius = (zoom: number) => clamp(zoom * 0.19, 7, 13);

/** The middle of the door, or where a token stands against that, a little to the other side. */
export function knobOf({ segment, window }: PlacedDoor): Point | null {
  const { zoom } = camera.value;
  if (zoom < KNOBS_FROM_PX || (window && !isGm.value)) return null;
  const [middle, radius] = [between(...segment, 0.5), knobRadius(zoom) / zoom];
  const near = tokens.value.filter(({ centre, size }) => distance(centre, middle) < size + 1);
  const places = [0, 1, -1].map((side) =>
    offsetBy(middle, bearing(...segment) + Math.PI / 2, side * (radius + 0.1)),
  );
  const isFree = (place: Point) =>
    near.every(({ centre, size }) => distance(centre, place) > size * 0.44 + radius);
  return places.find(isFree) ?? null;
}

const tokens = computed(() => footprints().map(({ at, size }) => ({ centre: centreOf(at, size), size })));

/** The nearest door of which `point` is on the knob or within `slackPx` of the leaf. */
export function doorAt(point: Point, slackPx: number): PlacedDoor | undefined {
  const { zoom } = camera.value;
  const gapPx = (door: PlacedDoor) => {
    const toLeaf = distanceToSegment(point, ...door.segment);
    const knob = toLeaf < 2 && knobOf(door);
    return Math.min(
      (toLeaf - 0.08) * zoom,
      knob ? distance(point, knob) * zoom - knobRadius(zoom) : toLeaf * zoom,
    );
  };
  const near = canAct.value ? doors.value.filter((door) => gapPx(door) <= slackPx) : [];
  return near.sort((a, b) => gapPx(a) - gapPx(b))[0];
}

export const setDoor = (door: string, changes: Omit<SetDoor, "type" | "door">) =>
  send({ type: "set_door", door, ...changes });

export function chooseDoor({ id }: PlacedDoor): void {
  if (!isGm.value) return;
  select([]);
  chosenDoor.value = id;
}

/** Nothing stops the GM, so one stray click must not give away what is behind a lock or a secret door. */
export const opensByClick = ({ open, locked, secret, window }: PlacedDoor) =>
  !isGm.value || !(window || (!open && (locked || secret)));

export function clickDoor(door: PlacedDoor): void {
  if (opensByClick(door)) void setDoor(door.id, { open: !door.open });
  else chooseDoor(door);
}

/** For the keyboard: a click on the door that is nearest to the selection. */
export function clickNearestDoor(): void {
  const gap = ({ segment }: PlacedDoor) =>
    Math.min(
      ...footprints(movable.value).map(
        ({ at, size }) => distanceToSegment(centreOf(at, size), ...segment) - size / 2,
      ),
    );
  const [nearest] = doors.value.filter((door) => gap(door) < 1).sort((a, b) => gap(a) - gap(b));
  if (nearest) clickDoor(nearest);
  else toast("There is no door beside the selection.");
}
