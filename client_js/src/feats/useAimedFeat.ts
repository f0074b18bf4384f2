import { same } from "../forms/schema";
import {
  type Aim,
  ask,
  connectionState,
  currentFeat,
  type Data,
  type Declaration,
  featDraft,
  head,
  targetField,
  targetsOf,
} from "../session";
import { useAnswer } from "../ui";

const without = (feat: Data, isLeftOut: (key: string) => boolean): Data =>
  Object.fromEntries(Object.entries(feat).filter(([key]) => !isLeftOut(key)));

/**
 * The feat that the form shows for `actor`: what the viewer has chosen, with the target and the fields that
 * depend on it filled in by the server. Those follow the fight until the viewer sets them.
 */
export function useAimedFeat(actor: string) {
  const [draft, base] = [featDraft.value, currentFeat(actor)];
  const start = base ?? { type: "attack" };
  const field = targetField(start.type);
  const isPicked = Boolean(draft && field && field in draft);
  const aim: Aim = { feat: base, target: isPicked && field === "target" ? targetsOf(draft)[0] : undefined };
  const question = JSON.stringify([actor, aim]);
  const { answer } = useAnswer(
    async (abort) => {
      if (!field) return null;
      return { actor, question, start, ...(await ask({ type: "aim", combatant: actor, ...aim }, { abort })) };
    },
    [question, head.value],
  );

  // While the viewer types, the last answer stays up, so that the target does not blink.
  const fits =
    answer?.actor === actor &&
    answer.feat.type === start.type &&
    (answer.question === question || connectionState.value === "online");
  const filled = fits ? without(answer.feat, (key) => same(answer.feat[key], answer.start[key])) : {};
  const feat = draft ? { ...filled, ...draft } : { ...start, ...filled };

  const change = (edited: Data) => {
    // The first target that the viewer picks takes the place of the default, instead of joining it.
    const added = targetsOf(edited).filter((id) => !targetsOf(feat).includes(id));
    const next =
      field === "targets" && !isPicked && "targets" in filled && added.length > 0
        ? { ...edited, targets: added }
        : edited;
    // An area that is turned on someone follows them, and no longer lies at its point.
    if (added.length > 0 && next.at) next.at = undefined;
    const isServers = (key: string) => key in filled && !(draft && key in draft);
    const cleared = Object.keys(filled).filter((key) => !(key in next));
    featDraft.value = {
      ...Object.fromEntries(cleared.map((key) => [key, undefined])),
      ...without(next, (key) => isServers(key) && same(next[key], filled[key])),
    };
  };

  /** In a group, each attacks the shown target in its own way, and turns any other feat on its own default. */
  const declarationOf = (combatant: string): Declaration => {
    const isKnown = combatant === actor && answer?.question === question;
    const isAttack = start.type === "attack";
    if (!field || isKnown || (isPicked && !(isAttack && aim.target))) return { combatant, feat };
    if (combatant === actor) return { combatant, feat, aim };
    const target = isAttack ? targetsOf(feat)[0] : undefined;
    return { combatant, feat, aim: { feat: draft ?? (isAttack ? undefined : base), target } };
  };

  const caught = fits && answer.outline.length > 0 ? answer.caught : null;
  return { feat, meantFor: fits ? answer.candidates : [], caught, change, declarationOf };
}
