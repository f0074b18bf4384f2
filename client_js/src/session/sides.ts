import { stableComputed } from "./stableComputed";
import { live, sideViews } from "./state";

// Each reads as text on the dark panels and under dark text, and neighbours differ for colour-blind eyes too.
export const PALETTE = [
  "#62b6f7",
  "#f5805f",
  "#7fd39a",
  "#c79bf2",
  "#ecd05e",
  "#5fd6d0",
  "#f591bd",
  "#b9c0cf",
];

export const sides = stableComputed(() => sideViews.value.map((side) => side.name));

/** Every combatant, side by side and in order of joining. */
export const lineup = stableComputed(() => sideViews.value.flatMap((side) => side.combatants));

/** Each side's place in the palette. A past moment can have sides that the present lacks, and the reverse. */
export const sideRanks = stableComputed(() =>
  [...sideViews.value, ...live.value.sides].map(({ name, colour }) => ({ name, colour })),
);

export const sideRank = (side: string) =>
  sideRanks.value.find(({ name }) => name === side)?.colour ?? PALETTE.length - 1;

/** A side's colour, as `#rrggbb`. */
export const sideColour = (side: string) => PALETTE[sideRank(side) % PALETTE.length] ?? "#b9c0cf";

/** Up to two characters that stand for a name on a token: "Goblin 12" gives "12", "Old Hans" "OH". */
export function initials(name: string): string {
  const words = name.trim().split(/\s+/);
  const first = (word = "") => [...new Intl.Segmenter().segment(word)][0]?.segment.toUpperCase() ?? "";
  const last = words.length > 1 ? (words.at(-1) ?? "") : "";
  return /^\d{2,3}$/.test(last) ? last : first(words[0]) + first(last);
}
