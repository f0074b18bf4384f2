import type { AddCombatant } from "../session";

export const LIBRARY = "api/table/library";

export type Saved = Omit<AddCombatant, "type" | "at"> & { id: string };

export function namesakes(name: string, library: Saved[]): Saved[] {
  return library.filter((each) => each.name.toLowerCase() === name.toLowerCase());
}

/** A short line about a saved combatant, with whatever tells its sheet from those of `others`. */
export function describe(
  { side, hidden, alias, playable, notes, sheet = {} }: Saved,
  others: Saved[],
): string {
  const differences = Object.entries(sheet)
    .filter(([key, value]) =>
      others.some((each) => JSON.stringify(each.sheet?.[key]) !== JSON.stringify(value)),
    )
    .map(([key, value]) => `${key.replaceAll("_", " ")} ${inBrief(value)}`);
  return [
    side,
    ...differences,
    hidden && "hidden",
    alias && `seen as ${alias}`,
    playable && "playable",
    notes,
  ]
    .filter(Boolean)
    .join(" · ");
}

function inBrief(value: unknown): string {
  if (Array.isArray(value)) return value.map(inBrief).join(", ") || "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  return String((value as { name?: string } | null)?.name ?? value ?? "none");
}
