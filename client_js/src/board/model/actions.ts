/** The commands that the board sends about tokens. Each is one entry, and so one undo. */

import { computed } from "@preact/signals";
import { visibleBox } from "../../geometry/camera";
import { cornerOf, freePlace } from "../../geometry/grid";
import { stepGroup } from "../../geometry/groups";
import { type Point, pairOf } from "../../geometry/plane";
import {
  api,
  type Batchable,
  board,
  combatants,
  listNames,
  may,
  selected,
  sendAll,
  showError,
  sides,
  type UpdateCombatant,
} from "../../session";
import { toast } from "../../ui";
import { camera, footprints, held, viewport } from "./state";

/** Arrow keys pressed within this time of each other make one move. */
const NUDGE_MS = 200;
const MAX_PICTURE_MB = 32;

export const movable = computed(() =>
  selected.value.filter((id) => may(id, "move") && combatants.value[id]?.at),
);

type Places = ReadonlyMap<string, Point>;

export function hold(places: Places): void {
  held.value = new Map([...held.value, ...places]);
}

/** Lets go of these tokens, except those that have been picked up again since. */
export function release(places: Places): void {
  held.value = new Map([...held.value].filter(([id, at]) => places.get(id) !== at));
}

/** Shows the tokens in their new places at once. After the answer they stand where the server says. */
export async function moveTo(places: Places): Promise<void> {
  hold(places);
  const moves = [...places].flatMap(([combatant, at]): Batchable[] =>
    combatant in combatants.value ? [{ type: "move", combatant, to: pairOf(at) }] : [],
  );
  await sendAll(moves);
  release(places);
}

let nudged = { timer: 0, ids: "" };

export function nudge(direction: Point): void {
  const corners = stepGroup(footprints(movable.value), direction, board.value);
  const places = new Map(corners.map((at, index) => [movable.value[index] ?? "", at]));
  hold(places);
  const ids = String(movable.value);
  if (ids === nudged.ids) clearTimeout(nudged.timer);
  nudged = { ids, timer: window.setTimeout(() => moveTo(places), NUDGE_MS) };
}

function freePlaces(ids: string[], wanted: (id: string, size: number) => Point): Places {
  const taken = footprints();
  return new Map(
    ids.map((id) => {
      const size = combatants.value[id]?.size ?? 1;
      const at = freePlace(wanted(id, size), size, taken, board.value);
      taken.push({ at, size });
      return [id, at];
    }),
  );
}

/** Puts combatants on the part of the board that is on screen, each side in a group of its own. */
export function place(ids: string[]): Promise<void> {
  const { x, y, zoom } = camera.value;
  const width = Math.min(visibleBox({ x, y, zoom }, viewport.value).width, board.value.columns);
  const across = (id: string) =>
    (sides.value.indexOf(combatants.value[id]?.side ?? "") + 1) / (sides.value.length + 1) - 0.5;
  return moveTo(freePlaces(ids, (id, size) => cornerOf({ x: x + across(id) * width, y }, size)));
}

export async function remove(): Promise<void> {
  const ids = selected.value;
  const who = ids.length === 1 ? combatants.value[ids[0] ?? ""]?.name : `${ids.length} combatants`;
  if (await sendAll(ids.map((combatant) => ({ type: "remove_combatant", combatant })))) {
    toast(`Removed ${who}. Undo brings them back.`);
  }
}

export async function takeOff(): Promise<void> {
  const shown = movable.value.filter((id) => !combatants.value[id]?.hidden);
  await sendAll(movable.value.map((combatant) => ({ type: "move", combatant, to: null })));
  const hidden = shown.filter((id) => combatants.value[id]?.hidden);
  if (hidden.length > 0) toast(`Now hidden, so as to stay unseen off the board: ${listNames(hidden)}.`);
}

export const update = (changes: Omit<UpdateCombatant, "type" | "combatant">, ids = selected.value) =>
  sendAll(ids.map((combatant) => ({ type: "update_combatant", combatant, ...changes })));

export const allHidden = computed(() => selected.value.every((id) => combatants.value[id]?.hidden));
export const toggleHidden = () => update({ hidden: !allHidden.value });

export const face = (facingOf: (id: string) => number | null, ids = movable.value) =>
  sendAll(ids.map((combatant) => ({ type: "face", combatant, facing: facingOf(combatant) })));

export function turn(way: 1 | -1): void {
  const [first, notch] = board.value.grid === "hex" ? [30, 60] : [0, 45];
  void face((id) => {
    const facing = combatants.value[id]?.facing ?? null;
    return facing === null ? first : (facing + way * notch + 360) % 360;
  });
}

export async function setPicture(ids: string[], file: File): Promise<void> {
  if (file.size > MAX_PICTURE_MB * 2 ** 20)
    return toast(`A picture can be up to ${MAX_PICTURE_MB} MB.`, "error");
  const stored = await api<{ picture: string }>("api/table/pictures", { body: file }).catch(showError);
  if (stored) await update({ picture: stored.picture }, ids);
}
