/** The commands of the wall tool, and what it is set to. Each is one entry, and so one undo. */
import { signal } from "@preact/signals";
import {
  around,
  between,
  distance,
  distanceToSegment,
  grown,
  legs,
  type Point,
  pairOf,
  pointOf,
  samePoint,
} from "../../geometry/plane";
import { ALONG } from "../../geometry/snapping";
import { boxAround, type Segment, segmentsNear } from "../../geometry/walls";
import { board, type Door, doors, type EditWalls, type PlacedDoor, submit } from "../../session";
import { showRefusal } from "./actions";

export type WallMode = "wall" | "room" | "curve" | "door" | "window" | "light" | "move" | "erase";

export const wallMode = signal<WallMode>("wall");
export const snapsToGrid = signal(true);
/** In cells. A click gives a light the range of the last one that was dragged out. */
export const lightRange = signal(6);

/** A door that is drawn across a rough wall takes the place of the pieces that lie this near to it, in cells. */
const DOOR_CLEARS = 0.25;

export interface PlacedLight {
  readonly id: string;
  readonly at: Point;
  readonly range: number;
}

export const lights = (): PlacedLight[] =>
  Object.entries(board.value.lights).map(([id, { at, range }]) => ({ id, at: pointOf(at), range }));

export const wallsAround = (point: Point, cells: number) =>
  segmentsNear(board.value.walls, around(point, cells));

/** Rounding to thousandths, as `pairOf` does, would part a new wall from the one whose end it was snapped to. */
const exactly = (points: readonly Point[]) => points.map(({ x, y }): [number, number] => [x + 0, y + 0]);

const hasLength = ([from, to]: Segment) => distance(from, to) > ALONG;

function doorOf({ open, locked, secret, window, segment }: Omit<PlacedDoor, "id" | "ends">): Door {
  return { ends: exactly(segment) as Door["ends"], open, locked, secret, window };
}

const edit = (changes: Omit<EditWalls, "type">) =>
  submit({ type: "edit_walls", ...changes }).catch(showRefusal);

/** A wall that is drawn along another takes its place, and leaves the doors in it as they are. */
export async function addWall(points: readonly Point[]): Promise<unknown> {
  const segments = legs(points).filter(hasLength);
  if (segments.length === 0) return null;
  const isAlong = ({ segment }: PlacedDoor) =>
    segments.some((each) => distanceToSegment(between(...segment, 0.5), ...each) < 1);
  const line = [exactly(points)];
  return edit({ erase: line, walls: line, doors: doors.value.filter(isAlong).map(doorOf) });
}

export async function addDoor(segment: Segment, window: boolean): Promise<unknown> {
  if (!hasLength(segment)) return null;
  const [from, to] = segment;
  const isWithin = (point: Point) =>
    distanceToSegment(point, from, to) < DOOR_CLEARS &&
    Math.max(distance(point, from), distance(point, to)) < distance(from, to) + ALONG;
  const isRoughWall = (wall: Segment) => wall.every(isWithin);
  const near = segmentsNear(board.value.walls, grown(boxAround(segment), DOOR_CLEARS));
  // Unless the door joins the ends of two pieces, taking out those between would leave a gap beside it.
  const isJoined = segment.every((end) => near.flat().some((each) => samePoint(each, end)));
  const erase = isJoined ? near.filter(isRoughWall).map(exactly) : [];
  return edit({ erase, doors: [doorOf({ segment, window, open: false })] });
}

export const setLight = (at: Point, range: number, instead?: PlacedLight) =>
  edit({ lights: [{ at: pairOf(at), range }], remove: instead ? [instead.id] : [] });

/** The walls and doors that meet at a corner, and where they would lie with that corner at `to`. */
export function movedCorner(corner: Point, to: Point) {
  const isThere = (end: Point) => distance(end, corner) < ALONG;
  const moved = ([start, stop]: Segment): Segment => [isThere(start) ? to : start, isThere(stop) ? to : stop];
  const before = wallsAround(corner, ALONG).filter((each) => each.some(isThere));
  const hinged = doors.value.filter(({ segment }) => segment.some(isThere));
  return {
    before,
    walls: before.map(moved),
    doors: hinged.map((door) => ({ ...door, segment: moved(door.segment) })),
  };
}

export function moveCorner(corner: Point, to: Point): Promise<unknown> {
  const moved = movedCorner(corner, to);
  return edit({
    erase: moved.before.map(exactly),
    walls: moved.walls.filter(hasLength).map(exactly),
    remove: moved.doors.map(({ id }) => id),
    doors: moved.doors.filter(({ segment }) => hasLength(segment)).map(doorOf),
  });
}

export const erase = (walls: readonly Segment[], remove: string[]) =>
  edit({ erase: walls.map(exactly), remove });
