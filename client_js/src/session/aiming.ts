/** "Select, then click the target". The server says which feat such a click stands for. */
import type { Data } from "../protocol/messages";
import { type Declaration, sendDeclarations } from "./commands";
import { actors, may, select, selected } from "./control";
import { resolveRef, ruleset } from "./ruleset";
import { aiming, byTurns, combatants, featDraft, isGm, isOrdered } from "./state";
import { canStrike } from "./turns";

/** The field in which a type of feat names whom it is aimed at. */
export function targetField(type: unknown): "target" | "targets" | null {
  const rules = ruleset.value;
  const feat = rules?.feats.find((each) => each.type === type);
  const fields = (rules && feat && resolveRef(feat.schema, rules).properties) ?? {};
  return "target" in fields ? "target" : "targets" in fields ? "targets" : null;
}

export function targetsOf(feat: Data | null | undefined): string[] {
  return [feat?.target ?? feat?.targets ?? []]
    .flat()
    .filter((id): id is string => typeof id === "string" && !!id);
}

/** The feat that the form starts from: the draft, else what the actor has declared, else its last attack. */
export function currentFeat(actor: string): Data | undefined {
  const { feat, last_feat } = combatants.value[actor] ?? {};
  return featDraft.value ?? feat ?? (last_feat?.type === "attack" ? last_feat : undefined);
}

/** What a click on `target` declares for `actor`. */
export function clickedAt(combatant: string, target: string): Declaration {
  const feat = featDraft.value ?? undefined;
  const chosen = aiming.value ? currentFeat(combatant) : undefined;
  const field = chosen?.type !== "attack" && targetField(chosen?.type);
  // Someone who has pressed "Pick the target" means that feat, whomever they pick.
  if (field === "targets") return { combatant, feat: { ...chosen, at: undefined, targets: [target] } };
  if (field) return { combatant, feat: { ...chosen, target } };
  return { combatant, feat: { type: "attack", target }, aim: { feat, target } };
}

/** Whether a click on this combatant aims at it, as opposed to selecting it. */
export function wouldTarget(id: string): boolean {
  const target = actors.value.length > 0 && combatants.value[id];
  if (!target) return false;
  if (aiming.value) return true;
  const isFoe = actors.value.every((actor) => combatants.value[actor]?.side !== target.side);
  return (
    isFoe && !target.out && (byTurns.value ? Boolean(featDraft.value) || canStrike.value : !isOrdered.value)
  );
}

/** Gives each of the `actors` a feat, or asks the GM for it where that is all that they may do. */
export async function declare(declarationOf: (actor: string) => Declaration): Promise<boolean> {
  const declarations = actors.value.map(declarationOf);
  if (byTurns.value) return Boolean(await sendDeclarations("take", declarations));
  const acks = actors.value.every((id) => may(id, "declare"))
    ? [await sendDeclarations("declare", declarations)]
    : await Promise.all(declarations.map((each) => sendDeclarations("request_feat", [each])));
  return acks.every(Boolean);
}

export const hasArea = (feat: Data | null | undefined) => Boolean(feat?.area && feat.area !== "none");

/** The feat with its area aimed at a point of the board, in cells. */
export const aimedAtPoint = (feat: Data, at: [number, number]): Data => ({ ...feat, targets: [], at });

export const declareAt = (target: string) => declareByClick((actor) => clickedAt(actor, target));

export async function declareByClick(declarationOf: (actor: string) => Declaration): Promise<boolean> {
  const declared = declare(declarationOf);
  putFeatAway();
  return declared;
}

export function putFeatAway(): void {
  aiming.value = false;
  // In a declared round the GM chooses for both sides, so the next click must select and not aim again.
  if (isGm.value && !byTurns.value) select([]);
  else featDraft.value = null;
}

/** What a click on a combatant does, on the board and in lists alike. `add` is for Shift or Ctrl. */
export function activate(id: string, add = false): void {
  if (add)
    select(
      selected.value.includes(id) ? selected.value.filter((each) => each !== id) : [...selected.value, id],
    );
  else if (wouldTarget(id)) void declareAt(id);
  else select([id]);
}
