/** The commands that the board sends about tokens. Each is one entry, and so one undo. */

import { computed } from "@preact/signals";
import { unplaced } from "../../combatants/placing";
import { isHex } from "../../geometry/grid";
import { stepGroup } from "../../geometry/groups";
import { type Point, pairOf, plus } from "../../geometry/plane";
import {
  api,
  type Batchable,
  board,
  combatants,
  isGm,
  isInSight,
  listNames,
  may,
  needsWay,
  Rejected,
  reveal,
  selected,
  sendAll,
  showError,
  submit,
  type UpdateCombatant,
} from "../../session";
import { parseProblem, toast } from "../../ui";
import { footprints, held } from "./state";
import { obstacleOn, whyNoWay } from "./ways";

/** Arrow keys pressed within this time of each other make one move. */
const NUDGE_MS = 200;
const MAX_PICTURE_MB = 32;

export const movable = computed(() =>
  selected.value.filter((id) => may(id, "move") && combatants.value[id]?.at),
);

export type Places = ReadonlyMap<string, Point>;

export function hold(places: Places): void {
  held.value = new Map([...held.value, ...places]);
}

/** Lets go of these tokens, except those that have been picked up again since. */
export function release(places: Places): void {
  held.value = new Map([...held.value].filter(([id, at]) => places.get(id) !== at));
}

/** For a refusal that names a field, which means nothing to someone who clicked on the board. */
export function showRefusal(error: unknown): null {
  return showError(
    error instanceof Rejected ? new Rejected(error.code, parseProblem(error.message).text) : error,
  );
}

function explainRefusal(error: unknown, places: Places): null {
  const [only, other] = places;
  const hasNoWay = error instanceof Rejected && error.code === "invalid" && needsWay.value && !isGm.value;
  if (!hasNoWay || !only || other) return showRefusal(error);
  toast(`${whyNoWay(...only)}.`, "error");
  return null;
}

/** Whether players could see any part of the token, were it not hidden. */
function wouldShow(id: string, at: Point): boolean {
  const size = combatants.value[id]?.size ?? 1;
  const steps = size < 2 ? [size / 2] : [0.5, size / 2, size - 0.5];
  return steps.some((x) => steps.some((y) => isInSight(plus(at, { x, y }))));
}

/**
 * Shows the tokens in their new places at once. After the answer they stand where the server says. A newcomer that
 * is put out of sight need be hidden no longer. One that is put in sight stays so, as the click may have been a slip.
 */
export async function moveTo(places: Places): Promise<void> {
  hold(places);
  const present = [...places].filter(([id]) => id in combatants.value);
  const newcomers = present.filter(([id]) => unplaced.value.includes(id));
  const inSight = newcomers.flatMap(([id, at]) => (wouldShow(id, at) ? id : []));
  const commands: Batchable[] = present.map(([combatant, at]) => ({
    type: "move",
    combatant,
    to: pairOf(at),
  }));
  for (const [combatant] of newcomers)
    if (!inSight.includes(combatant)) commands.push({ type: "update_combatant", combatant, hidden: false });
  const [first, second] = commands;
  const command = second ? { type: "batch" as const, commands } : first;
  const ack = command && (await submit(command).catch((error) => explainRefusal(error, places)));
  if (ack && inSight.length > 0)
    toast(`Players can see there. Hidden until you press Reveal: ${listNames(inSight)}.`);
  release(places);
}

let nudged = { timer: 0, ids: "" };

/** A player's step stops at a wall. Sent as it is, it would be taken for a walk all the way round. */
export function nudge(direction: Point, isKeyHeld: boolean): void {
  const [ids, tokens] = [movable.value, footprints(movable.value)];
  const places = new Map(
    stepGroup(tokens, direction, board.value).map((at, index) => [ids[index] ?? "", at]),
  );
  const obstacles = [...places].map(([id, at], index) => obstacleOn(id, tokens[index]?.at ?? null, at));
  const obstacle = needsWay.value && !isGm.value && obstacles.find(Boolean);
  if (obstacle && !isKeyHeld) toast(`${obstacle}.`);
  if (obstacle) return;
  hold(places);
  if (ids[0]) reveal(ids[0]);
  if (String(ids) === nudged.ids) clearTimeout(nudged.timer);
  nudged = { ids: String(ids), timer: window.setTimeout(() => moveTo(places), NUDGE_MS) };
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
  const [first, notch] = [board.value.grid === "hex" ? 30 : 0, isHex(board.value.grid) ? 60 : 45];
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
