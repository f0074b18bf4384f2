import type { Data } from "../protocol/messages";
import { resolveRef, ruleset } from "./ruleset";
import { combatants } from "./state";

/** A foe with this many cells in between is not fought hand to hand. */
const AFAR_CELLS = 2;

/** The cells between two tokens' edges; null unless both are on the board. */
export function gapBetween(from: string, to: string): number | null {
  const [a, b] = [combatants.value[from], combatants.value[to]];
  if (!a?.at || !b?.at) return null;
  const apart = (axis: number) => (a.at?.[axis] ?? 0) + a.size / 2 - (b.at?.[axis] ?? 0) - b.size / 2;
  return Math.hypot(apart(0), apart(1)) - (a.size + b.size) / 2;
}

/** Fills in what the feat leaves open as the ruleset asks for a distant target, so that an archer shoots. */
export function suitedToRange(feat: Data, actor: string, target: string): Data {
  const rules = ruleset.value;
  const schema = rules?.feats.find((each) => each.type === feat.type)?.schema;
  if (!rules || !schema || (gapBetween(actor, target) ?? 0) < AFAR_CELLS) return feat;
  const sheet = combatants.value[actor]?.sheet;
  const starts = Object.entries(resolveRef(schema, rules).properties ?? {}).flatMap(([key, field]) => {
    const afar = field["x-afar"];
    return afar && sheet?.[afar.carrying] ? [[key, afar.value]] : [];
  });
  return { ...Object.fromEntries(starts), ...feat };
}
