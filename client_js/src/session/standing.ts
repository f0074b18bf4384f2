/** Who still stands, and whom the table waits for. */

import { nameOf } from "./control";
import { stableComputed } from "./stableComputed";
import { combatants, order, outlook, seats } from "./state";

const LIST = new Intl.ListFormat("en-GB");

export function listNames(ids: string[]): string {
  if (ids.length > 3) return `${nameOf(ids[0] ?? "")} and ${ids.length - 1} others`;
  return LIST.format(ids.map(nameOf));
}

export const standing = stableComputed(() =>
  Object.keys(combatants.value).filter((id) => !combatants.value[id]?.out),
);
/** Whose declarations or choices the table waits for, apart from those that are on their way. */
export const awaited = stableComputed(() =>
  outlook.value.waiting.filter((id) => choosing.value.includes(id) || !combatants.value[id]?.declared),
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

export const victors = stableComputed(() => outlook.value.victors);
