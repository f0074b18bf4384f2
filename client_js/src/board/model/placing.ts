/** Putting combatants on the board. Among walls or under fog the page cannot guess where, so it asks for clicks. */
import { computed, effect, signal, untracked } from "@preact/signals";
import { arrivals, placeInRoom, unplaced } from "../../combatants/placing";
import { visibleBox } from "../../geometry/camera";
import { cornerOf } from "../../geometry/grid";
import type { Point } from "../../geometry/plane";
import { board, combatants, encounter, hasCover, hasWalls, may, sides, stableComputed } from "../../session";
import { tab } from "../../ui";
import { moveTo } from "./actions";
import { camera, chosenTool, footprint, footprints, viewport } from "./state";

/** Those who are off the board, and whom this viewer may put on it. */
export const offBoard = stableComputed(() =>
  Object.entries(combatants.value).flatMap(([id, { at, out }]) => (!at && !out && may(id, "move") ? id : [])),
);

export const placesByClick = computed(() => hasCover.value || hasWalls.value);

const queue = signal<string[][]>([]);

/** The groups that the next clicks on the board place, one each. */
export const placing = stableComputed(() =>
  queue.value
    .map((group) => group.filter((id) => offBoard.value.includes(id) && !footprint(id)))
    .filter((group) => group.length > 0),
);

export function placeOneByOne(ids: string[]): void {
  queue.value = ids.map((id) => [id]);
}

export function placeSideBySide(ids: string[]): void {
  queue.value = sides.value.map((side) => ids.filter((id) => combatants.value[id]?.side === side));
}

export function stopPlacing(): void {
  queue.value = [];
}

function placeAround(ids: string[], centreFor: (id: string) => Point): Promise<void> {
  const taken = footprints();
  const places = ids.map((id) => {
    const size = combatants.value[id]?.size ?? 1;
    const at = placeInRoom(cornerOf(centreFor(id), size), size, taken);
    taken.push({ at, size });
    return [id, at] as const;
  });
  return moveTo(new Map(places));
}

export function placeNextAt(point: Point): void {
  const [group = [], ...others] = placing.value;
  queue.value = others;
  void placeAround(group, () => point);
}

/** Puts combatants on the part of the board that is on screen, each side in a group of its own. */
export function placeOnScreen(ids: string[]): Promise<void> {
  const { x, y } = camera.value;
  const width = Math.min(visibleBox(camera.value, viewport.value).width, board.value.columns);
  const across = (id: string) =>
    (sides.value.indexOf(combatants.value[id]?.side ?? "") + 1) / (sides.value.length + 1) - 0.5;
  return placeAround(ids, (id) => ({ x: x + across(id) * width, y }));
}

export function offerToPlaceNewcomers(): () => void {
  const stops = [
    // Another fight has other combatants under the same ids.
    encounter.subscribe(() => {
      arrivals.value = unplaced.value = queue.value = [];
    }),
    // Once one of them has been placed or revealed, whether it is hidden is for the GM alone to say.
    effect(() => {
      const stillHidden = unplaced.value.filter(
        (id) => combatants.value[id]?.hidden && !combatants.value[id].at,
      );
      if (stillHidden.length < unplaced.value.length) unplaced.value = stillHidden;
    }),
    effect(() => {
      const groups = arrivals.value;
      if (groups.length === 0) return;
      const earlier = untracked(() => placing.value).filter(([id = ""]) => !groups.flat().includes(id));
      queue.value = [...earlier, ...groups];
      chosenTool.value = "select";
      tab.value = "board";
    }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}
