import type { Choice } from "../forms/schema";
import { combatants, type Data, featDraft, targetField, targetsOf } from "../session";
import { gapBetween, suitedToRange } from "../session/afar";
import { featSchema } from "./describe";

/** Whom `actor` could name in a feat: standing foes, nearest first, then friends, then those who are out. */
export function targetChoices(actor: string): (Choice & { value: string; foe: boolean })[] {
  const side = combatants.value[actor]?.side;
  return Object.entries(combatants.value)
    .map(([id, each]) => ({
      value: id,
      label: each.out ? `${each.name} (${each.status})` : each.name,
      hint: "",
      foe: each.side !== side && !each.out,
      rank: each.out ? 2 : Number(each.side === side),
      far: gapBetween(actor, id) ?? Number.MAX_SAFE_INTEGER,
    }))
    .sort((a, b) => a.rank - b.rank || a.far - b.far);
}

/** A feat that needs a target gets the nearest foe, unless its own still stands. */
export function withTarget(feat: Data, actor: string): Data {
  const field = targetField(feat.type);
  const needed = field && (feat.type === "attack" || featSchema(feat.type).required?.includes(field));
  const stands = targetsOf(feat).some((id) => combatants.value[id]?.out === false);
  const pickedByHand = feat === featDraft.value && field && field in feat;
  const foe = needed && !stands && !pickedByHand && targetChoices(actor).find((person) => person.foe)?.value;
  return foe ? { ...suitedToRange(feat, actor, foe), [field]: field === "targets" ? [foe] : foe } : feat;
}
