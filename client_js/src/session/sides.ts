import { stableComputed } from "./stableComputed";
import { live } from "./state";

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

/** In order of arrival, but players' sides first and those that only the GM sees last, so that viewers agree. */
export const sides = stableComputed(() => {
  const ranks = new Map<string, number>();
  for (const each of Object.values(live.value.combatants)) {
    const rank = each.playable || each.seat ? 0 : each.concealed ? 2 : 1;
    ranks.set(each.side, Math.min(rank, ranks.get(each.side) ?? rank));
  }
  const sorted = [...ranks].sort(([, first], [, second]) => first - second);
  return sorted.map(([side]) => side);
});

/** A side's colour, as `#rrggbb`. */
export function sideColour(side: string): string {
  const index = sides.value.indexOf(side);
  return PALETTE.at(index % PALETTE.length) ?? "#b9c0cf";
}

/** Up to two characters that stand for a name on a token: "Goblin 12" gives "12", "Old Hans" "OH". */
export function initials(name: string): string {
  const words = name.trim().split(/\s+/);
  const first = (word = "") => [...new Intl.Segmenter().segment(word)][0]?.segment.toUpperCase() ?? "";
  const last = words.length > 1 ? (words.at(-1) ?? "") : "";
  return /^\d{2,3}$/.test(last) ? last : first(words[0]) + first(last);
}
