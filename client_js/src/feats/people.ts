import type { Choice } from "../forms/schema";
import { combatants, lineup } from "../session";

/** Whom `actor` could name in a feat: those whom it is `meantFor`, then standing foes, friends, and the fallen. */
export function targetChoices(actor: string, meantFor: string[] = []): Choice[] {
  const all = combatants.value;
  const rank = (id: string) => (all[id]?.out ? 2 : Number(all[id]?.side === all[actor]?.side));
  const others = lineup.value.toSorted((a, b) => rank(a) - rank(b));
  return [...new Set([...meantFor, ...others])].flatMap((id) => {
    const each = all[id];
    return each ? { value: id, label: each.out ? `${each.name} (${each.status})` : each.name, hint: "" } : [];
  });
}
