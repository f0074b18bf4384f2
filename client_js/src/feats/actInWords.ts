import type { Data } from "../protocol/messages";

const rounds = (count: unknown) => `${count} ${count === 1 ? "round" : "rounds"}`;

function saveOf({ save, difficulty, on_save, effect }: Data): string {
  const against = typeof difficulty === "number" ? ` (${difficulty})` : "";
  return `a ${save} save${against} ${effect === "harm" && on_save === "half" ? "halves" : "avoids"} it`;
}

function conditionOf({ condition, rounds: count, until = "removed" }: Data): string {
  const ends = [count && `for ${rounds(count)}`, until !== "removed" && `until ${until}`].filter(Boolean);
  return `${condition} ${ends.join(" or ")}`.trim();
}

/** What an act on a sheet does, from the fields that every ruleset's acts have. */
export function actInWords(act: Data): string {
  const length = (value: unknown) => `${Math.abs(Number(value))} ${act.unit ?? "m"}`;
  const parts = [
    act.effect === "harm" && `${[act.amount, act.extra_damage].filter(Boolean).join(" and ")} harm`,
    act.effect === "heal" && `heals ${act.amount}`,
    act.condition && conditionOf(act),
    act.push && `${Number(act.push) > 0 ? "pushes" : "pulls"} ${length(act.push)}`,
    act.area !== "none" && act.size && `in a ${act.area} of ${length(act.size)}`,
    act.stays && `stays ${rounds(act.stays)}`,
    act.range && `range ${length(act.range)}`,
    act.roll && `needs ${act.need} on ${act.roll}`,
    act.save && saveOf(act),
  ];
  return parts.filter(Boolean).join(", ");
}
