import { ask, head } from "../session";
import { useAnswer } from "../ui";

/** The acts and the types of feat that the server finds of use to `combatant` now. */
export function useUsable(combatant: string) {
  const { answer } = useAnswer(
    async (abort) => ({ combatant, feats: await ask({ type: "usable", combatant }, { abort }) }),
    [combatant, head.value],
  );
  return answer?.combatant === combatant ? answer.feats : [];
}
