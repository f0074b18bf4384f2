/** What this viewer may do with which combatant, as the view says, and which are selected. */
import { batch } from "@preact/signals";
import type { Command } from "../protocol/types.gen";
import { stableComputed } from "./stableComputed";
import {
  aiming,
  canAct,
  combatants,
  featDraft,
  isGm,
  isOrdered,
  isSeated,
  outlook,
  past,
  seat,
  selection,
} from "./state";

export function isMine(id: string): boolean {
  return seat.value !== null && combatants.value[id]?.seat === seat.value;
}

/** Whether this viewer may give the combatant orders now. */
export function canControl(id: string): boolean {
  return canAct.value && id in combatants.value && (isGm.value || isMine(id));
}

/** Whether this viewer may send a command of this type for the combatant now. */
export function may(id: string, type: Command["type"]): boolean {
  const isAllowed = type === "claim" ? isSeated.value && !past.value : canControl(id);
  return isAllowed && Boolean(combatants.value[id]?.may.includes(type));
}

const names = stableComputed(() =>
  Object.fromEntries(Object.entries(combatants.value).map(([id, { name }]) => [id, name])),
);

export function nameOf(id: string): string {
  return names.value[id] ?? "someone unseen";
}

/** The selection, without those who have since gone. */
export const selected = stableComputed(() => selection.value.filter((id) => id in combatants.value));

/** Those who act in the next step. */
export const acting = stableComputed(() => (isOrdered.value ? outlook.value.acting : []));

/** The selected combatants whose feat this viewer can still declare, or ask to change. */
export const actors = stableComputed(() =>
  selected.value.filter((id) => may(id, "declare") || may(id, "request_feat")),
);

export function select(ids: string[]): void {
  if (String(ids) === String(selection.value)) return;
  batch(() => {
    selection.value = ids;
    featDraft.value = null;
    aiming.value = false;
  });
}
