/** The server's roster reader, and adding what it has read. */
import { noteArrivals, placeAll } from "../combatants/placing";
import { type AddCombatant, api, type Data, submit } from "../session";

type Recruit = Omit<AddCombatant, "type"> & { stats: Data };

export interface Read {
  combatants: Recruit[];
  skipped: string[];
  warnings: string[];
  /** For each combatant, what is on its sheet only as text. */
  by_hand: string[][];
}

export const readRoster = (body: File | string, forLibrary = false, signal: AbortSignal | null = null) =>
  api<Read>(`api/table/roster${forLibrary ? "?for=library" : ""}`, { body, signal });

export async function addRecruits(recruits: Recruit[], together = false): Promise<void> {
  const places = placeAll(recruits);
  const commands = recruits.map(({ stats: _stats, ...each }, index) => ({
    type: "add_combatant" as const,
    ...each,
    at: places[index],
  }));
  noteArrivals((await submit({ type: "batch", commands })).ids, recruits, together);
}
