/** Who may do what with which combatant, and "select, click the target". */

import { batch } from "@preact/signals";
import type { Data } from "../protocol/messages";
import type { CombatantView } from "../protocol/types.gen";
import { suitedToRange } from "./afar";
import { send, sendAll } from "./commands";
import { resolveRef, ruleset } from "./ruleset";
import { stableComputed } from "./stableComputed";
import {
  aiming,
  canAct,
  combatants,
  featDraft,
  isGm,
  isSeated,
  order,
  past,
  phase,
  seat,
  selection,
  settings,
} from "./state";

export function isMine(id: string): boolean {
  return seat.value !== null && combatants.value[id]?.seat === seat.value;
}

/** Whether this viewer may give the combatant orders now. */
export function canControl(id: string): boolean {
  return canAct.value && id in combatants.value && (isGm.value || isMine(id));
}

export function canClaim({ playable, seat }: CombatantView): boolean {
  return playable && !seat && isSeated.value && !isGm.value && !past.value;
}

export function canMove(id: string): boolean {
  const open = phase.value !== "resolve" || settings.value.free_movement;
  return canControl(id) && (isGm.value || open);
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
export const acting = stableComputed(() => {
  const steps = order.value.map((step) =>
    step.filter((turn) => !turn.acted && combatants.value[turn.combatant]?.out === false),
  );
  return steps.find((step) => step.length > 0)?.map((turn) => turn.combatant) ?? [];
});

/** The selected combatants whose feat this viewer can still declare, or ask to change. */
export const actors = stableComputed(() => {
  const waiting = new Set(
    order.value.flatMap((step) => step.filter((t) => !t.acted).map((t) => t.combatant)),
  );
  const open = (id: string) => phase.value === "declare" || (phase.value === "resolve" && waiting.has(id));
  return selected.value.filter((id) => canControl(id) && !combatants.value[id]?.out && open(id));
});

export function select(ids: string[]): void {
  if (String(ids) === String(selection.value)) return;
  batch(() => {
    selection.value = ids;
    featDraft.value = null;
    aiming.value = false;
  });
}

/** The field in which a type of feat names whom it is aimed at. */
export function targetField(type: unknown): "target" | "targets" | null {
  const rules = ruleset.value;
  const feat = rules?.feats.find((each) => each.type === type);
  const fields = (rules && feat && resolveRef(feat.schema, rules).properties) ?? {};
  return "target" in fields ? "target" : "targets" in fields ? "targets" : null;
}

export function targetsOf(feat: Data | null | undefined): string[] {
  return [feat?.target ?? feat?.targets ?? []]
    .flat()
    .filter((id): id is string => typeof id === "string" && !!id);
}

/** The feat on offer for `actor`: the draft, else what it has declared, else its usual attack. */
export function currentFeat(actor: string): Data {
  return featDraft.value ?? combatants.value[actor]?.feat ?? usualAttack(actor);
}

function usualAttack(actor: string): Data {
  const last = combatants.value[actor]?.last_feat;
  return last?.type === "attack" ? last : { type: "attack" };
}

/** The feat that a click on `target` would give `actor`. */
export function featAgainst(actor: string, target: string): Data {
  const inHand = currentFeat(actor);
  // A click on a foe must never hand them the healing potion that was declared before.
  const fits = targetField(inHand.type) && (featDraft.value || aiming.value || inHand.type !== "act");
  const base = suitedToRange(fits ? inHand : usualAttack(actor), actor, target);
  return targetField(base.type) === "targets" ? { ...base, targets: [target] } : { ...base, target };
}

/** Whether a click on this combatant aims at it, as opposed to selecting it. */
export function wouldTarget(id: string): boolean {
  const target = actors.value.length > 0 && combatants.value[id];
  if (!target) return false;
  if (aiming.value) return true;
  const isFoe = actors.value.every((actor) => combatants.value[actor]?.side !== target.side);
  return phase.value === "declare" && isFoe && !target.out;
}

/** Gives each of the `actors` a feat. After initiative, a player asks the GM for it instead. */
export async function declare(featOf: (actor: string) => Data): Promise<boolean> {
  const declarations = actors.value.map((combatant) => ({ combatant, feat: featOf(combatant) }));
  const acks =
    phase.value === "resolve" && !isGm.value
      ? await Promise.all(declarations.map((declaration) => send({ type: "request_feat", ...declaration })))
      : [await sendAll(declarations.map((declaration) => ({ type: "declare", ...declaration })))];
  return acks.every(Boolean);
}

export async function declareAt(target: string): Promise<boolean> {
  const declared = declare((actor) => featAgainst(actor, target));
  aiming.value = false;
  // The GM runs both sides, so the next click must select and not aim again.
  if (isGm.value) select([]);
  else featDraft.value = null;
  return declared;
}

/** What a click on a combatant does, on the board and in lists alike. `add` is for Shift or Ctrl. */
export function activate(id: string, add = false): void {
  if (add)
    select(
      selected.value.includes(id) ? selected.value.filter((each) => each !== id) : [...selected.value, id],
    );
  else if (wouldTarget(id)) void declareAt(id);
  else select([id]);
}
