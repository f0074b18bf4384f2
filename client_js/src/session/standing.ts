/** Who still stands, and whom the table waits for. */

import { nameOf } from "./control";
import { stableComputed } from "./stableComputed";
import { combatants, order, seats } from "./state";

const LIST = new Intl.ListFormat("en-GB");

export function listNames(ids: string[]): string {
  if (ids.length > 3) return `${nameOf(ids[0] ?? "")} and ${ids.length - 1} others`;
  return LIST.format(ids.map(nameOf));
}

export const standing = stableComputed(() =>
  Object.keys(combatants.value).filter((id) => !combatants.value[id]?.out),
);
export const undeclared = stableComputed(() =>
  standing.value.filter((id) => !combatants.value[id]?.declared),
);
export const choosing = stableComputed(() =>
  order.value
    .flat()
    .filter((turn) => turn.choosing)
    .map((turn) => turn.combatant),
);

/** Whether no player runs the combatant. */
export function isRunByGm(id: string): boolean {
  return seats.value[combatants.value[id]?.seat ?? ""]?.role !== "player";
}

/** Once some have fallen and no two sides are left to fight, the sides still standing: one, or none. */
export const victors = stableComputed(() => {
  const all = Object.values(combatants.value);
  const left = new Set(all.filter((each) => !each.out).map((each) => each.side));
  return left.size < 2 && all.some((each) => each.out) ? [...left] : null;
});
