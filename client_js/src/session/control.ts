/** What this viewer may do with which combatant, as the view says, and which are selected. */
import { batch, computed } from "@preact/signals";
import type { Command } from "../protocol/types.gen";
import { stableComputed } from "./stableComputed";
import {
  aiming,
  byTurns,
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

/** Turn by turn, the one whom this viewer has in hand: the selected one or, for a player, whoever has the turn. */
export const inHand = computed(() => {
  if (!byTurns.value || !isOrdered.value) return undefined;
  const own = selected.value.filter(canControl);
  if (own.length === 1) return own[0];
  return isGm.value ? undefined : acting.value.find(canControl);
});

/** Those for whom a feat can be declared or asked for, or taken at once. Outside a turn, that takes choosing one. */
export const actors = stableComputed(() => {
  if (!byTurns.value) return selected.value.filter((id) => may(id, "declare") || may(id, "request_feat"));
  const id = inHand.value;
  return id && (may(id, "take") || featDraft.value) ? [id] : [];
});

export function select(ids: string[]): void {
  if (String(ids) === String(selection.value)) return;
  batch(() => {
    selection.value = ids;
    featDraft.value = null;
    aiming.value = false;
  });
}
