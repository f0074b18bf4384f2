import type { Choice } from "../forms/schema";
import { combatants } from "../session";

function distance(from: string, to: string): number {
  const [a, b] = [from, to].map((id) => combatants.value[id]?.at);
  return a && b ? Math.hypot((a[0] ?? 0) - (b[0] ?? 0), (a[1] ?? 0) - (b[1] ?? 0)) : Number.MAX_SAFE_INTEGER;
}

/** Whom `actor` could name in a feat: standing foes, nearest first, then friends, then those who are out. */
export function peopleFor(actor: string): (Choice & { foe: boolean })[] {
  const side = combatants.value[actor]?.side;
  return Object.entries(combatants.value)
    .map(([id, each]) => ({
      value: id,
      label: each.out ? `${each.name} (${each.status})` : each.name,
      hint: "",
      foe: each.side !== side && !each.out,
      rank: each.out ? 2 : Number(each.side === side),
      far: distance(actor, id),
    }))
    .sort((a, b) => a.rank - b.rank || a.far - b.far);
}
