/** What the view says of walls, doors and sight. For the GM, the ground here is what all the players know. */
import { computed } from "@preact/signals";
import { isFogged } from "../geometry/fog";
import { includes, merged } from "../geometry/ground";
import type { Point } from "../geometry/plane";
import { boxAround, crosses, type Segment, segmentOf, segmentsNear } from "../geometry/walls";
import { stableComputed } from "./stableComputed";
import { board } from "./state";

const hasAny = (record: object) => Object.keys(record).length > 0;

export const hasWalls = computed(() => hasAny(board.value.walls) || hasAny(board.value.doors));
export const hasFog = computed(() => hasAny(board.value.fog) || hasAny(board.value.fine_fog));
/** Whether a token can be unseen because of where it stands. */
export const hasCover = computed(() => board.value.sight || hasFog.value);
/** Whether a player's token needs a way to where it is going. */
export const needsWay = computed(() => board.value.sight || hasWalls.value);

const seen = computed(() => board.value.seen);
export const explored = stableComputed(() => merged(Object.values(seen.value).map((each) => each.explored)));
export const inSight = stableComputed(() => merged(Object.values(seen.value).map((each) => each.in_sight)));

const isUnderFog = (point: Point) =>
  isFogged(board.value.fog, point) || includes(board.value.fine_fog, point);
export const isKnown = (point: Point) =>
  !isUnderFog(point) && (!board.value.sight || includes(explored.value, point));
export const isInSight = (point: Point) =>
  !isUnderFog(point) && (!board.value.sight || includes(inSight.value, point));

const doorViews = computed(() => board.value.doors);
export const doors = computed(() =>
  Object.entries(doorViews.value).map(([id, door]) => ({ ...door, id, segment: segmentOf(door.ends) })),
);
export type PlacedDoor = (typeof doors.value)[number];

/** What this viewer knows to stand in a straight line between two points. */
export function barrierOn(step: Segment): "wall" | "closed door" | "window" | null {
  const door = doors.value.find((each) => !each.open && crosses(step, each.segment));
  if (segmentsNear(board.value.walls, boxAround(step)).some((wall) => crosses(step, wall))) return "wall";
  return door ? (door.window ? "window" : "closed door") : null;
}
