import { select, sendAll } from "../session";

/** Copies combatants and selects the copies. The server places each, so that a copy is as unseen as its original. */
export async function duplicate(ids: string[]): Promise<void> {
  const ack = await sendAll(ids.map((combatant) => ({ type: "duplicate", combatant })));
  if (ack) select(ack.ids);
}
